"""A part as it was found in a scene."""

import numpy as np

from core.figures import svg
from core.figures.outlines import scene_ground
from core.figures.svg import Drawing
from core.geometry import Pose
from core.recognition.find import Copy, Finding
from core.shapes.scene import Scene


def finding_drawing(scene: Scene, finding: Finding) -> Drawing:
    """A scene with each copy on it, numbered from 1; or, in grey, the best candidate."""
    if finding.candidate:
        body, frame = scene_ground(scene, "Not found. The best candidate:")
        return Drawing(body + _traced(finding.candidate, frame, svg.GREY))
    body, frame = scene_ground(scene)
    for number, copy in enumerate(finding.copies, 1):
        body += _traced(copy, frame, svg.ORANGE)
        if len(finding.copies) > 1:
            body += svg.text(str(number), frame(copy.outline).mean(axis=0), 22)
    return Drawing(body)


def _traced(copy: Copy, frame: Pose, colour: str) -> str:
    """Solid where it is seen, and dashed where it is hidden."""
    points = frame(copy.outline)
    cuts = np.flatnonzero(np.diff(copy.seen)) + 1
    runs = zip(np.split(points, cuts), np.split(copy.seen, cuts), strict=True)
    solid = "".join(svg.line(run, colour, 5) for run, seen in runs if seen[0])
    return svg.region(points, colour, 2, stroke_dasharray="3 6") + solid
