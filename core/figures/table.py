"""An alignment's table as SVG. Cell (i, j) has its top left corner at (j·width, i·HEIGHT)."""

from collections.abc import Collection, Sequence

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.matching.alignment import Alignment, Cell
from core.rounding import exact_places

HEIGHT, TYPE_SIZE = 40, 22
MOST_WRITTEN = 34
"""A table with more rows or columns is a heat map alone."""
_HEAT = (199, 127, 11)  # Blue, as BGR.


def table_drawing(
    result: Alignment, *, path: bool = False, blank: Collection[Cell] = (), heat: bool = True
) -> Drawing:
    """The values, darker where larger, with ``blank`` cells left empty."""
    rows, columns = result.table.shape
    width, written = cell_width(result), max(rows, columns) <= MOST_WRITTEN
    right, bottom = columns * width, rows * HEIGHT
    body = _heat(result, right, bottom) if heat else ""
    if written:
        rules = [f"M0 {i * HEIGHT}H{right}" for i in range(rows + 1)]
        rules += [f"M{j * width} 0V{bottom}" for j in range(columns + 1)]
        body += svg.tag("path", d="".join(rules), stroke=svg.GREY, stroke_opacity=0.5)
        body += _values(result, blank)
    if path:
        cells = [op.source for op in result.operations] + [result.end]
        body += marked_cells(result, cells, svg.RED, joined=True)
    size = 17.0 if written else max(rows, columns) * 1.3
    body += _margins(result, size, written)
    left, top = (4.6 * size, 3.1 * size) if written else (2.6 * size, 1.6 * size)
    return Drawing(body, right + left + size, bottom + top + size / 2, -left, -top)


def marked_cells(result: Alignment, cells: Sequence[Cell], colour: str, *, joined: bool) -> str:
    """A box round each cell, and perhaps a line through them."""
    width, weight = cell_width(result), stroke(result)
    corners = np.array(cells, float).reshape(-1, 2)[:, ::-1] * [width, HEIGHT]
    style = {"width": width, "height": HEIGHT, "fill": "none", "stroke": colour}
    boxes = (svg.tag("rect", x=x, y=y, stroke_width=weight, **style) for x, y in corners.tolist())
    centres = corners + np.array([width / 2, HEIGHT / 2])
    return "".join(boxes) + (svg.line(centres, colour, weight, opacity=0.4) if joined else "")


def decimals(result: Alignment) -> int:
    """How many decimals a cell shows: two, unless fewer are exact."""
    places = exact_places(result.table, 2)
    return 2 if places is None else places


def cell_width(result: Alignment) -> int:
    """Wide enough for the longest value."""
    longest = f"{result.table.max():.{decimals(result)}f}"
    labels = (5 + 10 * len(label) for label in result.b.labels)
    return max(HEIGHT + 4, 7 + 13 * len(longest) - 7 * longest.count("."), *labels)


def stroke(result: Alignment) -> float:
    """A line width that stays visible however far the table is shrunk."""
    return max(3.0, max(result.table.shape) / 6)


def _heat(result: Alignment, width: float, height: float) -> str:
    image = np.empty((*result.table.shape, 4), np.uint8)
    image[..., :3] = _HEAT
    darkest = 110 if max(result.table.shape) <= MOST_WRITTEN else 255
    image[..., 3] = darkest * result.table / (result.table.max() or 1)
    return svg.tag(
        "image",
        href=svg.data_url(image),
        width=width,
        height=height,
        preserveAspectRatio="none",
        image_rendering="optimizeSpeed",  # For editors; browsers read the style.
        style="image-rendering:pixelated",
    )


def _values(result: Alignment, blank: Collection[Cell]) -> str:
    width, places = cell_width(result), decimals(result)
    texts = (
        f'<text x="{(j + 0.5) * width:g}" y="{i * HEIGHT + 27}">{value:.{places}f}</text>'
        for i, row in enumerate(result.table.tolist())
        for j, value in enumerate(row)
        if (i, j) not in blank
    )
    return svg.tag("g", *texts, class_="values", fill=svg.INK, font_size=TYPE_SIZE)


def _margins(result: Alignment, size: float, written: bool) -> str:
    width, every = cell_width(result), 1 if written else 10 * (1 + max(result.table.shape) // 200)
    body = ""
    for i in range(0, len(result.a) + 1, every):
        y = (i + 0.5) * HEIGHT
        body += svg.text(str(i), (-3.9 * size if written else -1.3 * size, y), size, opacity=0.75)
        if written and i:
            body += _label(result.a.labels[i - 1], (-1.7 * size, y), "of-a")
    for j in range(0, len(result.b) + 1, every):
        x = (j + 0.5) * width
        body += svg.text(str(j), (x, -2.3 * size if written else -0.8 * size), size, opacity=0.75)
        if written and j:
            body += _label(result.b.labels[j - 1], (x, -0.9 * size), "of-b")
    return body


def _label(symbol: str, at: tuple[float, float], string: str) -> str:
    return svg.text(symbol, at, 19, font_weight="bold", class_=string)
