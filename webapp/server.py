"""Starting Streamlit with the kernels, the workers and the stories ready."""

import gc
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from core import ShapeError
from webapp import warmup, workers
from webapp.course import LESSONS


def run(address: str, port: int) -> NoReturn:
    """Serve the app until interrupted."""
    print("Preparing the kernels. Only the first start compiles them.", flush=True)
    warmup.prepare()
    starting = threading.Thread(target=workers.POOL.start, daemon=True)
    starting.start()
    from streamlit.web.cli import main

    from webapp.parts.telling import told

    for lesson in LESSONS:
        import_module(f"webapp.lessons.{lesson.id}")
        with suppress(ShapeError):  # A host's limit may refuse one story, but not the whole app.
            told(lesson.id)
    starting.join()
    gc.freeze()  # Else each full collection walks all the libraries, while every visitor waits.
    print(f"Open http://{address}:{port}", flush=True)
    script = str(Path(__file__).with_name("app.py"))
    sys.exit(main(["run", script, f"--server.address={address}", f"--server.port={port}"]))
