"""Find every copy of a known object, called the part, in a scene where others may overlap it."""

from dataclasses import dataclass, field

import numpy as np

from core.display import Displayed
from core.geometry import Pose, counterclockwise, resample
from core.progress import Progress, stage, unwatched
from core.recognition.find_pyramid import Judged, Pyramid
from core.shapes.scene import Scene, load_scene
from core.shapes.shape import Source, load_shape
from core.types import Bools, Points


@dataclass(frozen=True, eq=False, repr=False)
class Copy(Displayed):
    """One place where the part lies, or might."""

    outline: Points
    """Shape (n, 2): the whole part in the scene's pixels, counterclockwise, in equal steps."""
    seen: Bools
    """Shape (n,): which points of ``outline`` lie on the scene's outline. The rest are hidden."""
    pose: Pose
    """The map from the part's own coordinates to the scene's."""
    score: float
    """The evidence, as a share of what the part would earn if it lay alone and fitted exactly."""
    needed: float
    """The score at which the part counts as found. It rises as the fit grows looser."""

    @property
    def mirrored(self) -> bool:
        """Whether the part lies face down."""
        return self.pose.mirrored

    @property
    def seen_share(self) -> float:
        """The share of the part's outline that is seen, 0 to 1."""
        return float(self.seen.mean())


@dataclass(frozen=True, eq=False, repr=False)
class Finding(Displayed):
    """Where a part lies in a scene. The properties are those of the clearest copy, or empty."""

    copies: tuple[Copy, ...]
    """The clearest first."""
    candidate: Copy | None
    """When there is no copy, the placement that came nearest to being one, if any did."""
    scene: Scene = field(repr=False)
    doubt: str | None = None
    """Why the part's outline may have been misread."""

    @property
    def found(self) -> bool:
        """Whether enough of the part shows to be sure of it. If not, it may still be there."""
        return bool(self.copies)

    @property
    def outline(self) -> Points:
        """See ``Copy``."""
        return self.copies[0].outline if self.copies else np.empty((0, 2))

    @property
    def seen(self) -> Bools:
        """See ``Copy``."""
        return self.copies[0].seen if self.copies else np.empty(0, np.bool_)

    @property
    def seen_share(self) -> float:
        """See ``Copy``."""
        return self.copies[0].seen_share if self.copies else 0.0

    @property
    def pose(self) -> Pose | None:
        """See ``Copy``."""
        return self.copies[0].pose if self.copies else None

    @property
    def scene_doubt(self) -> str | None:
        """Why the scene's silhouette may have been misread."""
        return self.scene.doubt

    @property
    def explanation(self) -> str:
        """A sentence or two on what was found, or on how much was lacking."""
        if count := len(self.copies):
            down = sum(copy.mirrored for copy in self.copies)
            mirrored = f" ({down} mirrored)" if down else ""
            return f"Found {count} {'copy' if count == 1 else 'copies'}{mirrored}."
        words = "Not found: it may be there but hidden, as about half of its outline must show."
        if not (best := self.candidate):
            return words
        return (
            f"{words} The best candidate lays {best.seen_share:.0%} of it on the scene's outline, "
            f"and scores {best.score:.2f} where {best.needed:.2f} is needed."
        )


def find(
    part: Source, scene: Source | Scene, *, mirror: bool = True, progress: Progress = unwatched
) -> Finding:
    """Place a part, at any angle and size, in a silhouette of overlapping objects.

    With ``mirror`` it may lie either way up. About half of its outline must be in sight, and it
    must lie within the picture and be some 60 pixels across (more in a scene over 2,048).
    """
    shape, silhouette = load_shape(part), load_scene(scene)
    progress(0.0)
    pyramid = Pyramid(shape.outline, silhouette.outlines + silhouette.holes)
    proposals = pyramid.propose(mirror, stage(progress, 0, 0.7))
    judged = pyramid.judge(proposals, stage(progress, 0.7, 1))
    copies = tuple(_copy(shape.outline, each) for each in pyramid.copies(judged))
    candidate = _copy(shape.outline, judged[0]) if judged and not copies else None
    progress(1.0)
    return Finding(copies, candidate, silhouette, shape.doubt)


def _copy(part: Points, judged: Judged) -> Copy:
    pose, seen = judged.placement.pose, judged.placement.seen
    points = pose(resample(part, 3 * len(seen)))
    seen = np.repeat(seen, 3)
    seen = np.roll(seen[::-1], 1) if pose.mirrored else seen
    return Copy(counterclockwise(points), seen, pose, judged.score, judged.needed)
