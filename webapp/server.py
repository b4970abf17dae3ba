"""Starting Streamlit with the kernels ready."""

import sys
from pathlib import Path
from typing import NoReturn

from webapp import warmup, workers


def run(address: str, port: int) -> NoReturn:
    """Serve the app until interrupted."""
    print("Preparing the kernels. Only the first start compiles them.", flush=True)
    warmup.prepare()
    workers.POOL.start()
    from streamlit.web.cli import main

    print(f"Open http://{address}:{port}", flush=True)
    script = str(Path(__file__).with_name("app.py"))
    sys.exit(main(["run", script, f"--server.address={address}", f"--server.port={port}"]))
