"""Cards and tables as HTML."""

from collections.abc import Sequence

from core.figures import svg
from core.figures.svg import Drawing


def card(drawing: Drawing, title: str, *lines: str) -> str:
    """A drawing over a bold title and some lines of text."""
    words = svg.tag("b", svg.escape(title)) + "<br>".join(map(svg.escape, lines))
    return svg.tag("figure", drawing.markup(title), svg.tag("figcaption", words))


def sheet(header: Sequence[str], rows: Sequence[Sequence[str]], chosen: int | None = None) -> str:
    """An HTML table. With a ``chosen`` row, a click picks another."""
    body = svg.tag("tr", *(svg.tag("th", svg.escape(title)) for title in header))
    for number, row in enumerate(rows):
        first, *rest = map(svg.escape, row)
        cells = [first if chosen is None else svg.tag("button", first, type="button"), *rest]
        body += svg.tag(
            "tr",
            *(svg.tag("td", cell) for cell in cells),
            data_pick=None if chosen is None else number,
            class_="chosen" if number == chosen else None,
        )
    return svg.tag("div", svg.tag("table", body), class_="sheet", tabindex=0)
