"""From an outline to its polygon, stage by stage."""

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.shapes.corners import corners
from core.shapes.segmentation import Segmentation
from webapp.views.film import Film, between
from webapp.views.signals import linked_plot


def cosine_figure(stages: Segmentation) -> Film:
    """The k-cosine of each sample, linked to the outline, with the corners marked."""
    found = corners(stages.cosines, stages.ks)
    says = [
        f"Sample {i}: k = {k}, cosine {cosine:.2f}, so its arms meet at {angle:.0f}°."
        for i, (k, cosine, angle) in enumerate(
            zip(
                stages.ks,
                stages.cosines,
                np.degrees(np.arccos(stages.cosines.clip(-1, 1))),
                strict=True,
            )
        )
    ]
    panels = linked_plot(
        stages.samples,
        stages.cosines,
        title="cosine: −1 is straight, 1 is a spike",
        extent=1,
        says=says,
        marked=found,
        arms=stages.ks.tolist(),
    )
    return Film(panels, [f"{_corners(found)}. Point at the outline or the curve."])


def splitting_film(stages: Segmentation) -> Film:
    """Each test of curve splitting, then each vertex that the cap drops."""
    points = svg.fit(stages.samples, margin=12)(stages.samples)
    vertices = set(stages.corners)
    captions = [_opening(stages)]
    body = svg.region(points, svg.GREY, 1.5)

    def frame(caption: str, extra: str) -> str:
        polygon = points[sorted(vertices)]
        dots = svg.tag("path", d="".join(f"M{x:.1f} {y:.1f}h0" for x, y in polygon), stroke_width=8)
        shown = svg.region(polygon, svg.INPUT, 2.5) + dots + extra
        captions.append(caption)
        return svg.tag(
            "g", shown, stroke=svg.INPUT, data_on=between(len(captions) - 1, len(captions))
        )

    body += frame(captions.pop(), "")
    for split in stages.splits:
        verdict = "it becomes a vertex" if split.accepted else "the side is close enough"
        if split.accepted and split.distance <= stages.tolerance:
            verdict = "it becomes a vertex all the same, since a polygon needs three"
        caption = f"The middle lies {split.distance:.3g} from its side, against a tolerance of "
        mark = svg.line(points[list(split.chord)], svg.LIT, 4)
        mark += svg.dot(points[split.middle], svg.LIT, 6, stroke=svg.INK)
        vertices |= {split.middle} if split.accepted else set()
        body += frame(f"{caption}{stages.tolerance:.3g}: {verdict}.", mark)
    chapters = (
        {"Splitting": 0, "The cap": len(captions)} if stages.dropped and stages.splits else {}
    )
    for vertex in stages.dropped:
        caption = f"{len(vertices)} vertices are too many, so the weakest goes."
        vertices.remove(vertex)
        body += frame(caption, svg.text("×", points[vertex], 34, fill=svg.DELETE, stroke="none"))
    body += frame(f"The polygon: {len(stages.vertices)} sides.", "")
    return Film([Drawing(body).markup("Curve splitting")], captions, chapters)


def _corners(found: list[int]) -> str:
    return {0: "No corner", 1: "One corner"}.get(len(found), f"{len(found)} corners")


def _opening(stages: Segmentation) -> str:
    """What curve splitting starts from."""
    if not stages.splits:
        return f"The {len(stages.corners)} vertices as given."
    found = corners(stages.cosines, stages.ks)
    if len(found) > 1:
        return f"The {len(found)} corners, joined by sides."
    return f"{_corners(found)}, so splitting starts from one point and the whole outline."
