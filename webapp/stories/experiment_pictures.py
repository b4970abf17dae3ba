"""The pictures of the experiment's lesson: pliers, photos, scores and counts."""

from collections.abc import Mapping

import numpy as np

from core.figures import svg
from core.samples.experiment import (
    PIXELS,
    TRIALS,
    Experiment,
)
from core.types import Bools, Floats, Ints, Points
from webapp.stories.frame import Panel
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    REFERENCE,
    box,
    each,
    faded,
    group,
    label,
    placed,
    shape,
)

PHOTO = 300


def references(run: Experiment, *, polygons: bool, y: float = 160, size: float = 215) -> Panel:
    """The three references in a row, as outlines or as polygons."""
    panel: Panel = {}
    for k, one in enumerate(run.references):
        frame = svg.fit(one.outline, size, size, 0)
        points = (
            frame(one.polygon if polygons else one.outline) + np.array([80 + 160 * k, y]) - size / 2
        )
        key = f"{one.name}{polygons}"
        panel |= shape(key, points, REFERENCE, data_answer=one.name)
        panel[one.name] = label(one.name, (80 + 160 * k, y + size / 2 + 22), REFERENCE, 20)
    return panel


def photo_of(run: Experiment, trial: int, *, polygon: bool = False) -> Panel:
    """A trial's picture, perhaps under its polygon."""
    left, top = 240 - PHOTO / 2, 15
    size = {"x": left, "y": top, "width": PHOTO, "height": PHOTO}
    picture = svg.data_url(run.pictures[trial])
    image = {
        f"photo{trial}": svg.tag("image", href=picture, style="image-rendering:pixelated", **size)
    }
    name = {"trial": label(f"trial {trial + 1}", (240, 340), INPUT)}
    if not polygon:
        return image | name
    points: Points = (run.inputs[trial].polygon + 0.5) * PHOTO / PIXELS + [left, top]
    outline = shape(f"polygon{trial}", points, INPUT, width=4)
    return (
        faded(image, 0.2) | outline | each("vertex", (svg.dot(p, INPUT, 5) for p in points)) | name
    )


def scored(run: Experiment, similarities: Floats, winner: int, tried: int = 3) -> Panel:
    """The references' polygons, each over its similarity."""
    panel = references(run, polygons=True, y=120, size=190)
    panel["chosen"] = box(4 + 160 * winner, 8, 152, 315, LIT, fill_opacity=0.12, rx=12)
    for k, value in enumerate(similarities):
        colour = LIT if k == winner else INK if k < tried else FAINT
        panel[f"score{k}"] = label(f"{value:.3f}", (80 + 160 * k, 285), colour, 30)
    return panel | {"what": label("similarity to the input", (240, 343), FAINT, 20)}


def all_trials(run: Experiment, right: Bools, judged: int = TRIALS) -> Panel:
    """Every trial's polygon, with those of the first ``judged`` that went wrong lit."""
    panel = {}
    for trial, one in enumerate(run.inputs):
        centre = np.array([24 + 48 * (trial % 10), 50 + 62 * (trial // 10)])
        wrong = trial < judged and not right[trial]
        outline = svg.region(placed(one.polygon, centre, 40), INPUT, 1.5)
        if wrong:
            panel[f"wrong{trial}"] = box(
                centre[0] - 23, centre[1] - 29, 46, 58, LIT, fill_opacity=0.35
            )
        panel |= faded({f"small{trial}": outline}, 1 if trial < judged else 0.2)
    return panel


def bars(rows: Mapping[str, int | None], lit: str = "") -> Panel:
    """How many trials each got right, as bars."""
    panel: Panel = {}
    for k, (name, count) in enumerate(rows.items()):
        y, colour = 190 + 95 * (k - (len(rows) - 1) / 2), LIT if name == lit else INK
        words = "?" if count is None else f"{count} of {TRIALS}: {count / TRIALS:.0%}"
        panel |= {
            f"{name}.track": box(30, y, 420, 30, "var(--wash)", data_answer=name),
            f"{name}.bar": box(30, y, 420 * (count or 0) / TRIALS, 30, colour, fill_opacity=0.3),
            f"{name}.name": label(name, (30, y - 20), colour, text_anchor="start"),
            f"{name}.count": label(words, (40, y + 15), INK, 20, text_anchor="start"),
        }
    return panel


def confusions(run: Experiment, answers: Ints) -> Panel:
    """How often each kind was answered as each, as a table with titled axes."""
    xs, ys = (196, 308, 420), (150, 214, 278)
    titles = [label("true kind", (70, 60), INPUT), label("answer", (xs[1], 60), REFERENCE)]
    for x, y, one in zip(xs, ys, run.references, strict=True):
        titles.append(label(one.name, (136, y), INPUT, 18, text_anchor="end", font_weight=400))
        titles.append(label(one.name, (x, 100), REFERENCE, 18, font_weight=400))
    cells = []
    for (i, j), count in np.ndenumerate(run.confusion(answers)):
        colour, opacity = (LIT, 0.3) if count and i != j else ("var(--wash)", 1)
        back = box(xs[j] - 54, ys[i] - 30, 108, 60, colour, fill_opacity=opacity)
        cells.append(group(back, label(str(count), (xs[j], ys[i]))))
    return each("confusion", [*titles, *cells])
