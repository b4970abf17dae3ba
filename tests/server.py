"""Starting the app on loopback, and a browser to look at it."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
SERVE = [sys.executable, "-c", "from webapp.cli import main; main()", "serve", "--port"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command=SERVE, *, path="", port=None, cwd=None, **environment):
    """Run ``command PORT`` until the block ends. Gives the address and the process."""
    port = port or free_port()
    process = subprocess.Popen(
        [*command, str(port)], env={**os.environ, **environment}, cwd=cwd, stdout=subprocess.DEVNULL
    )
    try:
        address = f"http://127.0.0.1:{port}{path}"
        wait_for(f"{address}/_stcore/health", process)
        yield address, process
    finally:
        process.terminate()
        process.wait()


def wait_for(url, process=None, *, any_status=False):
    """The headers of the first good answer."""
    for _ in range(3000):
        assert not process or process.poll() is None, "the server ended"
        try:
            with DIRECT.open(url, timeout=5) as answer:
                return answer.headers
        except OSError as error:
            if any_status and isinstance(error, urllib.error.HTTPError):
                return error.headers
            time.sleep(0.1)
    raise TimeoutError(url)


def launch(playwright, *arguments):
    """The Chromium in $CHROMIUM or on PATH, or else Playwright's own, installed if need be."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        subprocess.run(install, check=True)
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return playwright.chromium.launch(
        executable_path=path or playwright.chromium.executable_path, args=[*camera, *arguments]
    )
