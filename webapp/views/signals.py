"""A value at each point of an outline, plotted beside the outline and linked to it."""

from collections.abc import Sequence

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.types import Floats, Points

_WIDTH, _LEFT, _TOP, _BOTTOM = 480, 48, 30, 264


def linked_plot(
    points: Points,
    values: Floats,
    *,
    title: str,
    extent: float,
    says: Sequence[str],
    marked: Sequence[int] = (),
    arms: Sequence[int] = (),
) -> list[str]:
    """Two panels: pointing at a sample in either lights it in both.

    The values lie within ±``extent``. ``arms`` gives the reach of each sample's two chords.
    """
    count, ring = len(points), svg.fit(points, margin=14)(points)
    step = (_WIDTH - _LEFT - 8) / count
    xs = _LEFT + step * (np.arange(count) + 0.5)
    curve = np.column_stack([xs, np.interp(values, [-extent, extent], [_BOTTOM, _TOP])])
    shape = svg.region(ring, svg.INPUT, 2) + svg.dot(ring[0], "none", 8, stroke=svg.INK)
    plot = _axes(title, extent) + svg.line(curve, svg.INPUT, 2.5)
    for number, i in enumerate(marked):
        shape += svg.dot(ring[i], svg.LIT, 5) + svg.text(str(number + 1), (ring[i] + [11, -9]), 13)
        plot += svg.dot(curve[i], svg.LIT, 5) + svg.text(str(number + 1), (curve[i] - [0, 14]), 13)
    for i, (point, x) in enumerate(zip(ring.tolist(), xs.tolist(), strict=True)):
        link = {"class_": "hint", "data_key": f"p{i}", "data_say": says[i]}
        if arms:
            chords = ring[[i - arms[i], i, (i + arms[i]) % count]]
            shape += svg.line(chords, svg.INK, class_="hint arms", data_key=f"p{i}")
        shape += svg.dot(point, svg.INK, 7, **link)
        band = {"x": x - step / 2, "y": _TOP, "width": step, "height": _BOTTOM - _TOP}
        plot += svg.tag("rect", fill=svg.INK, **band, **link)
    return [Drawing(shape).markup("The outline"), Drawing(plot, _WIDTH).markup(title)]


def _axes(title: str, extent: float) -> str:
    body = svg.text(title, (_WIDTH / 2, 10), 17, font_weight="bold")
    for value, y in ((extent, _TOP), (0, (_TOP + _BOTTOM) / 2), (-extent, _BOTTOM)):
        body += svg.line(np.array([[_LEFT, y], [_WIDTH - 8, y]]), svg.GREY, 0.6)
        body += svg.text(f"{value:g}".replace("-", "−"), (_LEFT / 2, y))
    return body + svg.text("once round, counterclockwise from the ring", (_WIDTH / 2, 286))
