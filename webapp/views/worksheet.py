"""Exercises as tables to click on, and as a sheet to print."""

from collections.abc import Collection, Sequence

from core.figures import svg, table
from core.figures.svg import Drawing, escape, tag
from core.matching.alignment import Alignment, Cell
from core.samples.exercises import METHODS, Exercise, exercise

COSTS = {
    "conventional": "A delete or insert costs 1, and a change the quarter turns between symbols.",
    "attributed": "Each perimeter L is 20, w = √(4·5) = 4.47 and K = 0.5. A change costs "
    "H/180 + w·|difference in length|/L; a delete or insert costs K + w·length/L.",
    "merge": "The costs are those of attributed matching (L = 20, w = 4.47, K = 0.5), and a run of "
    "primitives may merge before a change. Merging sides of one direction is free.",
}


def question_table(
    result: Alignment, marked: Sequence[Cell], *, blank: Collection[Cell] = (), picks: bool = False
) -> str:
    """A table with some cells boxed. With ``picks``, a cell sends its number, row by row."""
    plain = table.table_drawing(result, blank=blank, heat=False)
    body = plain.body + table.marked_cells(result, marked, svg.RED, joined=True)
    (rows, columns), width = result.table.shape, table.cell_width(result)
    for number in range(rows * columns if picks else 0):
        i, j = divmod(number, columns)
        box = {"x": j * width, "y": i * table.HEIGHT, "width": width, "height": table.HEIGHT}
        body += tag("rect", fill="transparent", **box, **svg.pickable(number, f"D({i},{j})"))
    whole = Drawing(body, plain.width, plain.height, plain.left, plain.top)
    return whole.markup("The table of x, down, against z, across")


def unfilled(task: Exercise) -> list[Cell]:
    """The exercise's cell and all that are filled after it."""
    rows, columns = task.to_x.table.shape
    return [(i, j) for i in range(rows) for j in range(columns) if (i, j) >= task.cell]


def worksheet(seed: int, *, answers: bool) -> str:
    """One exercise for each method as an HTML page, or its answer key."""
    title = f"String matching, {'answer key' if answers else 'worksheet'} {seed}"
    style = (
        "body{font:12pt/1.4 sans-serif;max-width:44em;margin:auto;color:#000;background:#fff}"
        "section{break-inside:avoid}svg{height:17em}li{margin-bottom:.8em}"
    )
    sections = "".join(_section(method, exercise(method, seed), answers) for method in METHODS)
    head = f'<meta charset="utf-8">{tag("title", title)}{tag("style", style)}'
    return f'<!doctype html><html lang="en">{head}{tag("h1", title)}{sections}</html>'


def _section(method: str, task: Exercise, answers: bool) -> str:
    result, cell = task.to_x, "D({},{})".format(*task.cell)
    path = [(0, 0), *(op.target for op in result.operations)]
    sources = " or ".join(
        "D({},{})".format(*op.source) for op in result.candidates(*task.cell, within=1e-9)
    )
    questions = {
        f"Work out {cell}.": task.judge_value(result.table[task.cell]).reason,
        "From which cell does that value come?": f"From {sources}.",
        "Finish the table, and trace an optimal path back from its last cell.": "One is boxed. "
        f"Optimal paths in all: {result.path_count}.",
        "Is z recognised as x or as y?": f"Verdict: {task.verdict}. "
        + task.judge_verdict(task.verdict).reason,
    }
    items = (
        tag("li", escape(question), tag("b", f" {escape(answer)}") if answers else "")
        for question, answer in questions.items()
    )
    return tag(
        "section",
        tag("h2", f"{method.capitalize()} matching"),
        tag("p", "<br>".join(escape(f"{name} = {words}") for name, words in task.strings.items())),
        tag("p", escape(f"{COSTS[method]} In the table x runs down and z across.")),
        question_table(
            result, path if answers else [task.cell], blank=[] if answers else unfilled(task)
        ),
        tag("ol", *items),
    )
