"""The manual's samples and the example scripts run as written."""

import itertools
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import core
from core import limits
from tests.server import ROOT
from webapp import workers
from webapp.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_copy_of_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL), ids=len)
def test_python_samples(code):
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("block", re.findall(r"```sh\n(shapestrings .*?)```", TEXT, re.S), ids=len)
def test_command_samples_print_and_write_what_the_reference_says(block, capsys):
    for line in block.splitlines():
        _, verb, *words = shlex.split(line, comments=True)
        main([verb, *words, "--json"])
        given = keys(json.loads(capsys.readouterr().out))
        forms = re.findall(rf"^\| `{verb} .*\|.*\|(.*)\|$", REFERENCE, re.M)
        assert any(given.issuperset(re.findall(r"`(\w+)`", form)) for form in forms)
        for option, value in itertools.pairwise(words):
            assert option not in ("--out", "--plot") or Path(value).stat().st_size


def keys(value):
    """Every key at any depth of a JSON document."""
    if isinstance(value, dict):
        return set(value).union(*map(keys, value.values()))
    return set().union(*map(keys, value)) if isinstance(value, list) else set()


def test_every_verb_and_result_type_in_the_reference_is_exported():
    table = REFERENCE[REFERENCE.index("| verb |") : REFERENCE.index("The options are")]
    names = re.findall(r"^\| `(\w+)", table, re.M) + re.findall(r"`([A-Z]\w+)`", table)
    assert len(names) > 15 and set(names) <= set(core.__all__)


SAYS = {
    "paper_example.py": "merge: d(y, z) = 1.294112",
    "explain_a_cell.py": "D(2,2) from",
    "recognise.py": "found: True",
    "learn_models.py": "Found 2 models",
    "on_dask.py": "equal: True",
}


@pytest.mark.parametrize("script", sorted(path.name for path in (ROOT / "examples").glob("*.py")))
def test_example_scripts(script):
    assert SAYS[script] in subprocess.check_output([sys.executable, script], text=True)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_stated_limits_are_the_real_ones():
    for limit in (*vars(limits).values(), workers.WORKERS):
        if isinstance(limit, limits.Limit):
            assert f"| `{limit.name}` | {limit.default:,} |" in TEXT
