"""Stage 3's outer loop: start the cycle search at each match that no model covers yet.

Each walk that ``cycles`` gives is tested for closure here, and offered to ``select``. At the end
``certainty`` tests those chosen. Every step's outcome is recorded, for the lesson's film.
"""

from collections.abc import Sequence
from itertools import islice, product
from typing import Literal, NamedTuple

import numpy as np

from core.geometry import Pose, as_points
from core.learning.certainty import assess, objection
from core.learning.cycles import Search, Step
from core.learning.forks import sticks_out
from core.learning.fragments import Path, shared_path
from core.learning.graph import Graph
from core.learning.matches import Match
from core.learning.refine import refined
from core.learning.scale import CONVINCING
from core.learning.scenes import SampledScenes
from core.learning.select import Candidate, Selection
from core.placement.contour import sampled
from core.placement.evidence import Placement
from core.progress import Progress
from core.types import Points

STEPS_A_START = 16
"""A true outline takes a handful. Past this many, another start is the better bet."""

PATIENCE = 12
"""The search ends after so many starts in a row that raise no score. One from a match that may be
chance counts as three."""

ROUGH = 1.5
"""A cycle gets this much more tolerance until it has been redrawn from its placements."""


class Verdict(NamedTuple):
    """What became of a step."""

    outcome: Literal["open", "rejected", "model"]
    reason: str
    """One sentence, in which scenes count from 1."""
    scene: int | None = None
    pose: Pose | None = None
    """The scene that the walk sticks out of, if one does reject it, and the walk's pose there."""


class Synthesis:
    """The record of a search, and the best choice among the candidates that it has met."""

    def __init__(self, scenes: SampledScenes, graph: Graph) -> None:
        self.scenes, self.search = scenes, Search(scenes, graph)
        self.steps: list[Step] = []
        self.verdicts: list[Verdict] = []
        self.paths: list[Path] = []
        self.candidates: list[Candidate] = []
        self.selection = Selection([], scenes)
        self.exhausted = self.gave_up = False

    def run(self, matches: Sequence[Match], budget: int, progress: Progress) -> None:
        """Search from the matches in turn, for at most ``budget`` steps."""
        tries = [np.zeros(len(contour.points), np.int64) for contour in self.scenes.contours]
        patience = PATIENCE
        # A match may overrun a junction by chance, so the first walk starts well within it.
        for match, within in product(matches, (1 / 3, 0)):
            sides = [(side.scene, side.inner(self.scenes.contours)) for side in (match.a, match.b)]
            if self.selection.explains(match) or any((tries[k][s] >= 2).all() for k, s in sides):
                continue
            if patience <= 0:
                self.gave_up = True
                return
            before, (scene, samples) = self.selection.score, sides[0]
            start = int(samples[int(within * len(samples))])
            for step, overlays in islice(self.search.steps(scene, start), STEPS_A_START):
                if len(self.steps) >= budget:
                    self.exhausted = True
                    return
                progress(1 - STEPS_A_START / (STEPS_A_START + len(self.steps)))
                self.verdicts.append(self._judge(step, overlays))
                self.paths.append(shared_path(step.walk, overlays))
                self.steps.append(step)
                if self.selection.explains(match):
                    break
            for scene, samples in sides:
                tries[scene][samples] += 1
            patience -= 1 if match.agreement >= CONVINCING else 3
            patience = PATIENCE if self.selection.score > before + CONVINCING else patience

    def conclude(self, matches: Sequence[Match], progress: Progress) -> Selection:
        """The chosen candidates that are certain, each redrawn from the placements that are."""
        chosen, models = self.selection, []
        unexplained = [m for m in matches if m.agreement >= CONVINCING and not chosen.explains(m)]
        for done, candidate in enumerate(self.candidates):
            progress(done / len(self.candidates))
            sure, flaw = assess(candidate, chosen, unexplained)
            if flaw:
                self.verdicts[candidate.step] = Verdict("rejected", f"It closes, but {flaw}.")
            else:
                outline = refined(candidate.outline, candidate.contour.step, sure, self.scenes)
                models.append(Candidate(outline, candidate.contour, sure, candidate.step))
        return Selection(models, self.scenes)

    def _judge(self, step: Step, overlays: list[Placement]) -> Verdict:
        """Test a walk, and enter it as a candidate if it passes."""
        if used := step.blocked_by:
            reason = f"It leaves the silhouette of scene {used.scene + 1} before it closes."
            return Verdict("open", reason, used.scene, used.pose.inverse())
        if step.loop is None:
            return Verdict("open", "It goes right round the scene without closing.")
        if round(step.cycle.total_turn) != 360:
            return Verdict("rejected", "It closes, but does not turn 360° as an outline does.")
        inside = [p for p in overlays if not sticks_out(p)[step.loop :].any()]
        if np.mean(np.sum([p.seen[step.loop :] for p in inside], axis=0) >= 2) < 0.5:
            for p in (p for p in overlays if p not in inside):
                reason = f"It closes, but sticks out of scene {p.scene + 1}."
                return Verdict("rejected", reason, p.scene, p.pose)
            return Verdict("rejected", "It closes, but most of it shows in one scene only.")
        length = self.scenes.contours[step.forks[0].scene].step
        candidate = self._candidate(as_points(step.cycle.points), length)
        if flaw := objection(candidate, Selection([candidate], self.scenes)):
            return Verdict("rejected", f"It closes, but {flaw}.")
        self.candidates.append(candidate)
        self.selection = Selection([*self.selection.candidates, candidate], self.scenes).pruned()
        return Verdict("model", "It closes, shows twice, and lies inside each scene that shows it.")

    def _candidate(self, outline: Points, step: float) -> Candidate:
        """Place a cycle in all the scenes, and twice redraw it from them and fit it again."""
        scenes = self.scenes
        contour = sampled([outline], step, scenes.blur)
        draft = Candidate(outline, contour, scenes.place(contour, ROUGH), len(self.steps))
        for leeway in ROUGH, 1:
            outline = refined(outline, step, Selection([draft], scenes).won(draft), scenes)
            contour = sampled([outline], step, scenes.blur)
            placements = scenes.refit(contour, draft.placements, leeway)
            draft = Candidate(outline, contour, placements, draft.step)
        return draft
