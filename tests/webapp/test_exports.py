import re
import shutil
import subprocess

import numpy as np
import pytest

import core
from core.matching.conventional import Conventional
from tests.polygons import L, random_polygon
from webapp.views import exports
from webapp.views.latex import table_latex

NAMES = [
    ("ключ.png", "Screenshot 2026-03-01 at 9.41.07\u202fAM.png"),
    ("鍵 🔑 مفتاح", "żółć ąę Schlu\u0308ssel í Ǻ ß"),
    ('[x]*\\input{nothing} ^^5c &%$#_~<>|"\x07\n\n!`', "W" * 250),
]


def pair(n, m, method):
    rng = np.random.default_rng(0)
    return core.compare(random_polygon(rng, n), random_polygon(rng, m), method=method)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
def test_latex_compiles_and_fits_the_page(size, tmp_path):
    results = [pair(19, 16, "attributed"), pair(9, 7, "context"), pair(4, 7, "merge")]
    tables = [table_latex(result, names) for result, names in zip(results, NAMES, strict=True)]
    tables.append(table_latex(Conventional().align_strings("ab" * 30, "cd" * 25), ("a", "b")))
    body = "\n".join(tables)
    source = rf"\documentclass[{size}]{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "t.tex").write_text(source, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "t.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "Overfull" not in run.stdout
    assert "klyuch.png" in tables[0]
    assert r"Schl\"{u}ssel" in tables[1]


def test_a_table_in_parts_holds_every_value_once():
    result = pair(19, 16, "attributed")
    written = re.findall(r"(?:& |textbf\{)(\d+\.\d\d)", table_latex(result, ("a", "b")))
    assert sorted(written) == sorted(f"{value:.2f}" for value in result.table.flat)


def test_each_file_has_its_media_type_and_only_a_csv_has_a_byte_order_mark():
    files = exports.match_files(core.compare(L, L, method="merge"), ("żółć.png", "b"))
    found = {
        label: (
            exports.media_type(name),
            exports.encoded(name, write()).startswith(b"\xef\xbb\xbf"),
        )
        for label, (name, write) in files.items()
    }
    assert found == {
        "Result JSON": ("application/json", False),
        "Operations CSV": ("text/csv", True),
        "Table CSV": ("text/csv", True),
        "Table LaTeX": ("application/x-tex", False),
        "Figure SVG": ("image/svg+xml", False),
        "Animation HTML": ("text/html", False),
    }
    name, write = files["Table CSV"]
    assert "90°" in exports.encoded(name, write()).decode("utf-8-sig")


def test_operations_are_numbered_as_the_outline_or_as_the_table():
    result = core.compare(L, np.roll(L, 2, axis=0), method="attributed", starts="all")
    own, table = (exports.operation_rows(result, as_in_table=t)[1:] for t in (False, True))
    assert [row[1:3] for row in own] == [[str(k), str((k + 2) % 6)] for k in result.a.indices]
    assert [row[1:3] for row in table] == [[str(k), str(k)] for k in range(1, 7)]
