"""Starting Streamlit with the kernels ready."""

import sys
import threading
from pathlib import Path
from typing import NoReturn

from webapp import warmup, workers


def run(address: str, port: int) -> NoReturn:
    """Serve the app until interrupted."""
    print("Preparing the kernels. Only the first start compiles them.", flush=True)
    warmup.prepare()
    from streamlit.web.cli import main

    threading.Thread(target=_get_ahead, daemon=True).start()
    print(f"Open http://{address}:{port}", flush=True)
    script = str(Path(__file__).with_name("app.py"))
    sys.exit(main(["run", script, f"--server.address={address}", f"--server.port={port}"]))


def _get_ahead() -> None:
    """Do now what the first visitors would wait for."""
    workers.POOL.start()
    from webapp.course import LESSONS
    from webapp.parts.telling import told

    for lesson in LESSONS:
        told(lesson.id)
