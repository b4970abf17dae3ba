import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from tests.polygons import random_polygon

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C there")

# As in a terminal: a process that was started in the background would ignore Ctrl-C.
COMMAND = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from webapp.cli import main
main()
"""
# Each prelude says when the command has reached the place at which it is to be interrupted.
IMPORTING = """
import sys, time
def slowly(event, arguments):
    if event == "import" and arguments[0] == "numba":
        print(flush=True)
        time.sleep(600)
sys.addaudithook(slowly)
"""
IN_A_KERNEL = """
import numba, core.matching.attributed
@numba.njit("void(int64)", nogil=True)
def forever(state):
    while state:
        state = state * 5 % 7
def stuck(*arguments):
    print(flush=True)
    forever(1)
core.matching.attributed.least_distances = stuck
"""


@pytest.mark.parametrize(
    ("prelude", "line"),
    [
        (IMPORTING, "outline shapes/0.json"),
        (IN_A_KERNEL, "compare shapes/0.json shapes/1.json --method merge --starts all"),
        (IN_A_KERNEL, "distances shapes --method merge --starts all --out d.npy"),
    ],
    ids=["imports", "a kernel", "a kernel on another thread"],
)
def test_ctrl_c_ends_the_command_quietly(tmp_path, prelude, line):
    (tmp_path / "shapes").mkdir()
    for k in range(2):
        polygon = random_polygon(np.random.default_rng(k), 64)
        (tmp_path / f"shapes/{k}.json").write_text(json.dumps(polygon.tolist()))
    command = [sys.executable, "-c", prelude + COMMAND, *line.split()]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 130)
        finally:
            process.kill()
    assert [path.name for path in tmp_path.iterdir()] == ["shapes"]
