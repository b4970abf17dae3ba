"""A part as it was found in a scene."""

import numpy as np

from core.figures import svg
from core.figures.outlines import scene_ground
from core.figures.svg import Drawing
from core.recognition.find import Finding
from core.shapes.scene import Scene


def finding_drawing(scene: Scene, finding: Finding) -> Drawing:
    """A scene with the part on it: solid where it is seen, dashed where it is hidden."""
    body, frame = scene_ground(scene)
    if finding.found:
        points = frame(finding.outline)
        body += svg.region(points, svg.ORANGE, 2, stroke_dasharray="3 6")
        cuts = np.flatnonzero(np.diff(finding.seen)) + 1
        runs = zip(np.split(points, cuts), np.split(finding.seen, cuts), strict=True)
        body += "".join(svg.line(run, svg.ORANGE, 5) for run, seen in runs if seen[0])
    return Drawing(body)
