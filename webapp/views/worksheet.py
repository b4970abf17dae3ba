"""Exercises as tables to click on, and as a sheet to print."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from core.figures import svg, table
from core.figures.svg import escape, tag
from core.matching.alignment import Alignment, Cell
from core.matching.methods import TITLES
from core.rounding import TIE
from core.samples.exercises import METHODS, Exercise, exercise
from core.samples.working import working
from webapp.views import prose

_SIDES = (
    "A side is (length $l$, direction $θ$). Each perimeter is $L=20$, the weight is "
    "$w=\\sqrt{4·5}=4.47$ and the fee is $K=0.5$. $H$ is the angle between two directions, the "
    "shorter way round.\n\n"
    "- A change costs $H/180+w·|l_x-l_z|/L$.\n"
    "- A delete or an insert costs $K+w·l/L$.\n"
)
RULES = {
    "conventional": "The letters a, b, c and d point right, up, left and down.\n\n"
    "- A change costs the quarter turns between its letters: 0, 1 or 2.\n"
    "- A delete or an insert costs 1.\n",
    "attributed": _SIDES,
    "merge": _SIDES + "- Before a change, the last $k$ sides of x may merge into one, and so may "
    "the last few of z. Every cell above and to the left thus makes an offer.\n"
    "- Sides merge two at a time, from the first: $l=l_1+l_2$ and $θ=θ_1+(θ_2-θ_1)·l_2/l$, with "
    "$θ_2-θ_1$ taken between −180° and 180° (as +180° if they are opposite).\n"
    "- Merging $k$ sides into $(l,θ)$ costs $k$ times the sum, over those sides, of "
    "$H(θ,θ_j)/180·l_j/l$. Sides of one direction merge for nothing.\n"
    "- No cost is negative, so skip any cell whose value is above the best offer so far.\n",
}
"""All that is needed to work each method's exercises, in Markdown."""
VERDICT = "Is z nearer to x or to y, or is it a tie? The smaller distance wins."


def statement(method: str, task: Exercise) -> str:
    """An exercise's strings and rules, in Markdown."""
    strings = "  \n".join(f"**{name}** = {words}" for name, words in task.strings.items())
    return f"{strings}\n\nIn the table x runs down and z across. {RULES[method]}"


def question_table(
    result: Alignment, marked: Sequence[Cell], *, blank: Collection[Cell] = (), picks: bool = False
) -> str:
    """A table with some cells boxed. With ``picks``, a cell sends its number, row by row."""
    plain = table.table_drawing(result, blank=blank, heat=False)
    body = plain.body + table.marked_cells(result, marked, svg.LIT, joined=True)
    (rows, columns), width = result.table.shape, table.cell_width(result)
    for number in range(rows * columns if picks else 0):
        i, j = divmod(number, columns)
        box = {"x": j * width, "y": i * table.HEIGHT, "width": width, "height": table.HEIGHT}
        body += tag("rect", fill="transparent", **box, **svg.pickable(number, f"D({i},{j})"))
    return replace(plain, body=body).markup("The table, with z across")


def hint(task: Exercise) -> str:
    """How far from the exercise's cell to look, if merging gives it many offers."""
    if task.to_x.method != "merge":
        return ""
    most = max(2, *task.to_x.candidates(*task.cell)[0].span)
    return f" Its best offer takes at most {most} sides of each string."


def unfilled(task: Exercise) -> list[Cell]:
    """The exercise's cell and all that are filled after it."""
    rows, columns = task.to_x.table.shape
    return [(i, j) for i in range(rows) for j in range(columns) if (i, j) >= task.cell]


def worked_cell(task: Exercise) -> str:
    """The offers to the exercise's cell with their arithmetic, the least first, as HTML."""
    result, items, skipped = task.to_x, "", 0
    least = result.table[task.cell] + TIE
    for op in result.candidates(*task.cell):
        if sum(op.span) > 2 and result.table[op.source] > least:
            skipped += 1
            continue
        offer = escape(f"The {task.named(op)} offers {task.offer(op)}.")
        steps = (tag("small", escape(line)) for line in working(result, op))
        items += tag("li", "<br>".join([tag("b", offer) if op.total < least else offer, *steps]))
    rest = f"Merges that leave a cell already above the best offer, and so cannot win: {skipped}."
    return tag("ul", items, tag("li", rest) if skipped else "")


def worksheet(seed: int, *, answers: bool) -> str:
    """One exercise for each method as an HTML page, or its answer key."""
    title = f"String matching, {'answer key' if answers else 'worksheet'} {seed}"
    style = (
        "body{font:12pt/1.4 sans-serif;max-width:44em;margin:auto;color:#000;background:#fff}"
        "section+section{break-before:page}li{break-inside:avoid}ol>li{margin-bottom:.8em}"
    )
    sections = ""
    for method in METHODS:
        task = exercise(method, seed)
        heading = tag("h2", f"{TITLES[method]} matching")
        sections += tag("section", heading, questions(method, task), key(task) * answers)
    head = f'<meta charset="utf-8">{tag("title", title)}{tag("style", style)}'
    return f'<!doctype html><html lang="en">{head}{tag("h1", title)}{sections}</html>'


def questions(method: str, task: Exercise) -> str:
    """An exercise's rules, its table so far and its four questions, as HTML."""
    asked = (
        "Work out D({},{}), the boxed cell.".format(*task.cell) + hint(task),
        "From which cell does that value come?",
        "Finish the table, and trace an optimal path back from its last cell.",
        VERDICT,
    )
    begun = question_table(task.to_x, [task.cell], blank=unfilled(task))
    items = (tag("li", question) for question in asked)
    return prose.blocks(statement(method, task)) + _sized(begun) + tag("ol", *items)


def key(task: Exercise) -> str:
    """The four answers with their working, as HTML."""
    result = task.to_x
    best = result.candidates(*task.cell, within=TIE)
    sources = " or ".join("D({},{})".format(*op.source) for op in best)
    moves = (tag("li", escape("; ".join(working(result, op)))) for op in result.operations)
    answers = (
        escape(task.judge_value(result.table[task.cell]).reason) + worked_cell(task),
        f"From {sources}.",
        f"Optimal paths in all: {result.path_count}. This one is boxed, and these are its moves."
        + _solved(result)
        + tag("ul", *moves),
        escape(f"Verdict: {task.judge_verdict(task.verdict).reason} This is the table of y.")
        + _solved(task.to_y),
    )
    return tag("h3", "Answers") + tag("ol", *(tag("li", answer) for answer in answers))


def _solved(result: Alignment) -> str:
    return _sized(question_table(result, [(0, 0), *(op.target for op in result.operations)]))


def _sized(drawing: str) -> str:
    return tag("div", drawing, style="max-width:23em")
