"""From an outline to its polygon, stage by stage."""

import numpy as np

from core.figures import svg
from core.figures.svg import Drawing
from core.shapes.segmentation import Segmentation
from webapp.views.film import Film, between
from webapp.views.signals import linked_plot


def cosine_figure(stages: Segmentation) -> Film:
    """The k-cosine of each sample, linked to the outline, with the corners marked."""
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
        title="k-cosine: −1 is straight, 1 is a spike",
        extent=1,
        says=says,
        marked=stages.corners,
        arms=stages.ks.tolist(),
    )
    return Film(panels, [f"{len(stages.corners)} corners. Point at the outline or the curve."])


def splitting_film(stages: Segmentation) -> Film:
    """Each test of curve splitting, then each vertex that the cap drops."""
    points = svg.fit(stages.samples, margin=12)(stages.samples)
    vertices = set(stages.corners)
    captions = [f"The {len(vertices)} corners, joined by chords."]
    body = svg.region(points, svg.GREY, 1.5)

    def frame(caption: str, extra: str) -> str:
        polygon = points[sorted(vertices)]
        dots = svg.tag("path", d="".join(f"M{x:.1f} {y:.1f}h0" for x, y in polygon), stroke_width=8)
        shown = svg.region(polygon, svg.BLUE, 2.5) + dots + extra
        captions.append(caption)
        return svg.tag(
            "g", shown, stroke=svg.BLUE, data_on=between(len(captions) - 1, len(captions))
        )

    body += frame(captions.pop(), "")
    for split in stages.splits:
        verdict = "it becomes a vertex" if split.accepted else "the chord is close enough"
        caption = f"The middle lies {split.distance:.3g} from its chord, against a threshold of "
        mark = svg.line(points[list(split.chord)], svg.ORANGE, 4)
        mark += svg.dot(points[split.middle], svg.ORANGE, 6, stroke=svg.INK)
        vertices |= {split.middle} if split.accepted else set()
        body += frame(f"{caption}{stages.tolerance:.3g}: {verdict}.", mark)
    chapters = {"Splitting": 0, "The cap": len(captions)} if stages.dropped else {}
    for vertex in stages.dropped:
        caption = f"{len(vertices)} vertices are too many, so the weakest goes."
        vertices.remove(vertex)
        body += frame(caption, svg.text("×", points[vertex], 34, fill=svg.RED, stroke="none"))
    body += frame(f"The polygon: {len(stages.vertices)} primitives.", "")
    return Film([Drawing(body).markup("Curve splitting")], captions, chapters)
