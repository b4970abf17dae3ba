"""Curvature strings, and the partial matches between two of them."""

from core.figures import svg
from core.figures.svg import Drawing
from core.placement.curvature import CurvatureString
from core.placement.partial import PartialMatching
from webapp.views.film import Film, between
from webapp.views.signals import linked_plot


def curvature_figure(string: CurvatureString) -> Film:
    """The angle at each symbol, linked to the outline."""
    panels = linked_plot(
        string.points,
        string.angles.astype(float),
        title="Curvature angle in degrees",
        extent=180,
        says=[f"Symbol {i + 1} turns by {angle}°." for i, angle in enumerate(string.angles)],
    )
    return Film(panels, ["Point at the outline or the curve. Bumps are positive, dents negative."])


def conflicts_film(matching: PartialMatching) -> Film:
    """All candidates, then each conflict settled, then the matches that are left."""
    found, conflicts = matching.candidates, matching.conflicts
    end = len(conflicts) + 1
    gone = {conflict.dropped: step for step, conflict in enumerate(conflicts, 1)}
    panels = []
    for side, string in enumerate((matching.a, matching.b)):
        frame = svg.fit(string.points, margin=22)
        paths = [frame(matching.paths(match)[side]) for match in found]
        body = svg.region(frame(string.points), svg.GREY, 1)
        body += svg.text("AB"[side], (14, 14), 20, font_weight="bold")
        for k, path in enumerate(paths):
            body += svg.line(path, svg.GREY, 12, opacity=0.12, data_on=between(0, gone.get(k, end)))
        for step, conflict in enumerate(conflicts, 1):
            kept = svg.line(paths[conflict.by], svg.BLUE, 9)
            dropped = svg.line(paths[conflict.dropped], svg.ORANGE, 4, stroke_dasharray="5 7")
            body += svg.tag("g", kept, dropped, data_on=between(step, step + 1))
        for number, k in enumerate(k for k in range(len(found)) if k not in gone):
            say = f"Match {number + 1}: {found[k].a.length} symbols, at a cost of {found[k].cost}."
            lit = svg.line(paths[k], svg.colour(number), 6, data_key=f"m{k}", data_say=say)
            label = svg.text(str(number + 1), (paths[k][len(paths[k]) // 2] + [12, -12]), 18)
            body += svg.tag("g", lit, label, data_on=between(end))
        panels.append(Drawing(body).markup(f"Shape {'AB'[side]}"))
    captions = [f"{len(found)} rotations of A gave a candidate. Darker stretches lie in more."]
    for conflict in conflicts:
        how = "lies inside" if conflict.kind == "contained" else "overlaps"
        captions.append(
            f"The dashed candidate of {found[conflict.dropped].a.length} symbols {how} the solid "
            f"one of {found[conflict.by].a.length} on {conflict.side.upper()}, and is dropped."
        )
    return Film(panels, [*captions, f"Matches left: {len(matching.matches)}."])
