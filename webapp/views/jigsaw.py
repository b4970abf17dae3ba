"""One of the paper's jigsaw experiments, run on our own pieces and scored against the truth."""

from core.geometry import overlap
from core.learning.result import Learning
from core.progress import Progress, unwatched
from core.samples.scenes import Experiment, SceneSet, jigsaw_scenes
from webapp.views.film import Film
from webapp.views.learning import learnt
from webapp.views.words import counted

OVERLAP, RECOVERED = 0.25, 0.95


def title(size: Experiment) -> str:
    """An experiment as a choice offers it."""
    return f"{size.scenes} scenes, {size.models} pieces"


def experiment(
    size: Experiment, share: float = OVERLAP, seed: int = 1, progress: Progress = unwatched
) -> tuple[Learning, Film, str]:
    """What was learnt, its film, and a summary in Markdown."""
    truth = jigsaw_scenes(size.scenes, size.models, seed=seed, overlap=share)
    learning, film = learnt(truth.images, progress)
    recovered = _recovered(learning, truth)
    summary = (
        f"**{recovered} of {size.models} pieces recovered**, from a graph of "
        f"{counted(len(learning.graph.nodes), 'node')}. We drew these scenes, so we know that "
        f"{truth.seen_twice:.0%} of the pieces' outline is uncovered in two of them."
    )
    if recovered < size.models:
        summary += " The program is not told that, and trusts only long unbroken stretches."
    return learning, film, summary


def _recovered(learning: Learning, truth: SceneSet) -> int:
    """How many pieces some model covers, where the model was first placed."""
    found = set()
    for model in learning.models:
        scene, outline = model.placements[0].scene, model.placements[0].pose(model.outline)
        pieces = zip(truth.layouts[scene], truth.outlines(scene), strict=True)
        found |= {piece for (piece, _), drawn in pieces if overlap(outline, drawn) >= RECOVERED}
    return len(found)
