"""From picture to string: threshold, outline, corners, curve splitting, sides."""

from functools import partial

import numpy as np

from core import load_shape
from core.figures import svg
from core.figures.outlines import Preview
from core.geometry import headings, wrap
from core.samples import gallery
from core.samples.distortions import snapshot
from core.shapes.corners import LEAST_TURN
from core.shapes.picture import Picture as Photo
from core.shapes.picture import read_picture
from core.shapes.segmentation import MAX_PRIMITIVES, Segmentation, segment
from core.shapes.silhouette import separate
from core.types import Pixels, Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.sides import sided
from webapp.stories.things import (
    FAINT,
    INK,
    INPUT,
    LIT,
    arrow,
    box,
    each,
    faded,
    group,
    label,
    levels,
    placed,
    plotted,
    ring,
    shape,
    towards,
    wedge,
)
from webapp.views.segmentation import cosine_figure, splitting_film

SIDE, LEFT, TOP = 340, 70, 10
"""Where the photo lies in its panel."""
PLOT = (110, 40, 350, 260)


def story() -> Story:
    """The lesson."""
    photo = read_picture(snapshot(gallery.picture("duck"), np.random.default_rng(0)))
    outline = (separate(photo).outline() + 0.5) * SIDE / photo.size[0] + [LEFT, TOP]
    stages = segment(outline)
    examples = {}
    for name in ("fish", "key", "heart"):
        found = load_shape(gallery.picture(name)).segmentation
        examples[f"Corners of the {name}"] = partial(Example.film, cosine_figure(found))
        examples[f"Splitting the {name}"] = partial(Example.film, splitting_film(found))
    return Story(
        [*_outline(photo, stages), *_corners(stages), *_sides(outline, stages)],
        explore="### How long are the arms?\n\n"
        "The arms are not all of one length. At each sample they begin long, and shorten "
        "for as long as that makes the angle sharper; $k$ is the number of samples that they span "
        "in the end. Every length here is a fraction of the outline's own, so a thumbnail and a "
        "large photo are treated alike.",
        examples=examples,
        check=Check(
            "A shape's polygon cuts across one of its smooth curves. What would mend that?",
            (
                "A smaller tolerance",
                "Splitting then goes on until the sides lie closer to the curve.",
            ),
            [
                ("A lower cap", "The cap only takes vertices away."),
                ("Shorter arms", "They find corners, and a smooth curve has none."),
            ],
        ),
        paper="Tsai and Yu (1985) call a side a *primitive*, and an outline a *boundary*, of which "
        "they keep every third pixel, where we take a fixed number of samples. The cosine is the "
        "*k-cosine* of Rosenfeld and Johnston (1973). Which vertex the cap drops is our choice: "
        "the one with the least turn, weighted by its two sides.",
    )


def _image(pixels: Pixels, kind: str = "png") -> str:
    url = Preview.of(pixels, pixels.shape[1::-1], kind).url
    return svg.tag("image", href=url, x=LEFT, y=TOP, width=SIDE, height=SIDE)


def _dots(points: Points, colour: str, size: float) -> str:
    path = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in points)
    return svg.tag("path", d=path, stroke=colour, stroke_width=size)


def _outline(photo: Photo, stages: Segmentation) -> list[Beat]:
    shown, best = {"photo": _image(photo.pixels, "jpeg")}, separate(photo).threshold
    scale, across = SIDE / photo.size[0], 7
    edge = stages.samples[len(stages.samples) // 3]
    column, row = np.rint((edge - [LEFT, TOP]) / scale).astype(int) - across // 2
    patch = np.atleast_3d(photo.pixels)[row : row + across, column : column + across, 0]
    pixels = (
        box(72 + 48 * j, 12 + 48 * i, 47, 47, f"rgb({grey} {grey} {grey})", rx=2)
        + label(str(grey), (96 + 48 * j, 36 + 48 * i), "#fff" if grey < 125 else "#000", 18)
        for (i, j), grey in np.ndenumerate(patch)
    )
    lens = {"lens": box(edge[0] - 8, edge[1] - 8, 16, 16, "none", stroke=LIT, stroke_width=4, rx=2)}

    def silhouette(times: float) -> Panel:
        mask = separate(photo, threshold=times * best).mask
        coloured = np.zeros((*mask.shape, 4), np.uint8)
        coloured[mask] = *bytes.fromhex(svg.INPUT[1:])[::-1], 255
        place = {"x": LEFT, "y": TOP, "width": SIDE, "height": SIDE}
        words = label(f"{times:.2g} × the computer’s threshold", (240, 18), INK)
        return {"mask": svg.tag("image", href=svg.data_url(coloured), **place), "level": words}

    inside = faded({"mask": silhouette(1)["mask"]})
    line = {"outline": svg.line(ring(stages.samples), INPUT, 3, class_="draw")}
    samples = {"samples": _dots(stages.samples, INPUT, 3.5)}
    return [
        Beat(
            "We want a shape's sides, but a camera gives only pixels. [Zoom in](lit) on this "
            "duck's edge: each pixel is one number, low for dark and high for light.",
            (shown | lens, {"pixels": group(*pixels)}),
        ),
        Beat(
            "The picture's rim shows what the background looks like. Keep the pixels that differ "
            "from it by more than a **threshold**: they form the [silhouette](input). Too low, and "
            "specks get in; too high, and the duck is lost.",
            [
                (shown, silhouette(times))
                for times in (0.04, 0.08, 0.15, 0.3, 0.6, 1, 1.4, 1.8, 2.05)
            ],
            rest=5,
            dial="Raise the threshold",
        ),
        Beat(
            "Follow the silhouette's edge counterclockwise. That is the [outline](input). Mark "
            f"{len(stages.samples)} **samples** on it, at equal steps. Which of them matter?",
            [(inside | line, {}), (inside | line, samples)],
            seconds=1.2,
        ),
    ]


def _corners(stages: Segmentation) -> list[Beat]:
    points, count = stages.samples, len(stages.samples)
    curve = plotted(stages.cosines, -1, 1, PLOT)
    ground = {"samples": _dots(points, INPUT, 3.5)}
    axes = levels("level", {-1: "straight −1", 0: "square 0", 1: "spike 1"}, -1, 1, PLOT)
    axes["along"] = label("once round the outline →", (285, 330), FAINT, 20)

    def arms(i: int) -> Points:
        return points[[i - stages.ks[i], i, (i + stages.ks[i]) % count]]

    def standing(i: int) -> Panel:
        return ground | {"arms": svg.line(arms(i), LIT, 5), "at": svg.dot(points[i], LIT, 7)}

    def enlarged(i: int) -> Picture:
        rays = arms(i) - points[i]
        ends = rays * 130 / np.hypot(*rays.T).clip(1e-9)[:, None] + [240, 150]
        angle = np.degrees(np.arccos(stages.cosines[i].clip(-1, 1)))
        words = f"{angle:.0f}°: cosine {stages.cosines[i]:.2f}".replace("-", "−")
        first, second = headings(rays[[0, 2]])
        near = {"angle": wedge(ends[1], 70, first, first + wrap(second - first))}
        near |= {"near": svg.line(ends, LIT, 6), "hub": svg.dot(ends[1], LIT, 10)}
        return standing(i), near | {"cosine": label(words, (240, 290), LIT, 28)}

    def sliding(i: int) -> Picture:
        drawn = each("curve", (svg.line(curve[k : k + 4], INPUT, 3) for k in range(0, i, 3)))
        return standing(i), axes | drawn | {"pen": svg.dot(curve[i], LIT, 7)}

    sharpest, flattest = int(stages.cosines.argmax()), int(stages.cosines.argmin())
    square, corners = int(abs(stages.cosines).argmin()), list(stages.corners)
    peaks = each("peak", (svg.dot(point, LIT, 7) for point in curve[corners]))
    least = plotted(np.full(2, -np.cos(np.radians(LEAST_TURN))), -1, 1, PLOT)
    plot = axes | {"least": svg.line(least, INK, 1.5, stroke_dasharray=6)}
    plot["enough"] = label("dashed: sharp enough", (285, 16), INK, 20)
    plot |= {"whole curve": svg.line(curve, INPUT, 3)} | peaks
    return [
        Beat(
            f"Stand on a sample, and reach [two arms](lit), about {stages.ks.max()} samples each "
            "way. The cosine of their angle measures sharpness: −1 where the outline is straight, "
            "0 at a square corner, near 1 at a spike.",
            [enlarged(i) for i in (flattest, square, sharpest)],
            seconds=4,
        ),
        Beat(
            "Slide the [arms](lit) once round, and plot the cosine. It jumps wherever the outline "
            "turns sharply.",
            [sliding(i) for i in [*range(0, count, 3), count - 1]],
            seconds=8,
            dial="Slide the arms",
        ),
        Beat(
            "Each peak above the dashed line is a [corner](lit), even a gentle one like the back "
            f"of the head. This duck has {len(corners)}. The plot's two ends are one peak: the "
            "tail.",
            (ground | _vertices(points, corners, LIT), plot),
        ),
    ]


def _vertices(points: Points, numbers: list[int], colour: str) -> Panel:
    return {f"vertex{k}": svg.dot(points[k], colour, 6) for k in numbers}


def _polygon(stages: Segmentation, numbers: list[int]) -> Panel:
    points, ordered = stages.samples, sorted(numbers)
    ground = {"true": svg.region(points, FAINT, 1.5, fill_opacity=0.1)}
    sides = {
        f"side{a}-{b}": svg.line(points[[a, b]], INPUT, 3)
        for a, b in zip(ordered, np.roll(ordered, -1), strict=True)
    }
    return ground | sides | _vertices(points, ordered, INPUT)


def _splitting(stages: Segmentation, *, widest: bool = False) -> list[Picture]:
    """Each accepted split: the gap from its side, then the new vertex; or only the widest."""
    numbers, points, pictures = list(stages.corners), stages.samples, list[Picture]()
    added: Panel = {}
    accepted = [split for split in stages.splits if split.accepted]
    for split in [max(accepted, key=lambda split: split.distance)] if widest else accepted:
        middle, (start, end) = points[split.middle], points[list(split.chord)]
        chord = end - start
        foot = start + chord * ((middle - start) @ chord) / max(chord @ chord, 1)
        new = _vertices(points, [split.middle], LIT)
        gap = {f"gap{split.middle}": svg.line(np.array([foot, middle]), LIT, 4)}
        pictures.append(_polygon(stages, numbers) | added | gap | new)
        numbers.append(split.middle)
        added |= new
    return [*pictures, _polygon(stages, numbers) | added]


def _sides(outline: Points, stages: Segmentation) -> list[Beat]:
    circle = segment(towards(np.arange(360.0), 160) + np.array([240, 180]))
    caps = range(len(stages.vertices), 7, -1)
    capped: list[Picture] = [
        _polygon(stages, list(segment(outline, max_primitives=cap).vertices))
        | {"count": label(f"{cap} sides", (370, 50), INK, 26)}
        for cap in caps
    ]
    polygon, string = stages.polygon, {}
    for k, side in enumerate(np.diff(ring(polygon), axis=0)):
        at = np.array([60 + 90 * (k % 5), 92 + 88 * (k // 5)])
        string[f"tile{k}"] = box(at[0] - 41, at[1] - 41, 82, 82, INPUT, fill_opacity=0.12)
        string[f"number{k}"] = label(str(k + 1), at - 28, FAINT, 18)
        half = side * 36 / np.hypot(*np.diff(ring(polygon), axis=0).T).max()
        string[f"symbol.side.{k}"] = arrow(at - half, at + half, INPUT, 3, 0)
    numbers = [str(k + 1) for k in range(len(polygon))]
    duck = sided("duck", placed(polygon, size=300), INPUT, labels=numbers)
    leaving = {k.replace("duck", "symbol"): v for k, v in duck.items() if ".side." in k}
    return [
        Beat(
            "Join the corners with straight [sides](input), and we have a **polygon**. Its joints "
            "are called **vertices**. But the sides cut across long, gentle curves.",
            _polygon(stages, list(stages.corners)),
        ),
        Beat(
            "So measure the [gap](lit) from each side to the middle of its curve. If that is more "
            "than a small **tolerance**, the middle becomes a vertex. Here it is far more.",
            _splitting(stages, widest=True)[0],
        ),
        Beat(
            "Then test both halves, and so on, until every side lies close to its curve. This is "
            "**curve splitting**. It has added the [pink vertices](lit).",
            _splitting(stages),
            seconds=6,
            dial="Split",
        ),
        Beat(
            "A circle is equally sharp everywhere, so it has no corner at all. Can it still get a "
            "polygon?",
            shape("circle", circle.samples, INPUT),
            answers=("yes", "no"),
        ),
        Beat(
            "Yes. Start anywhere, and [splitting](lit) halves the arcs until each lies within the "
            f"tolerance of its side. That takes {len(circle.vertices)} sides.",
            _splitting(circle),
            seconds=4,
        ),
        Beat(
            "Fewer sides make a smaller table. So a **cap** limits their number, by dropping the "
            f"vertices with the slightest bends and the shortest sides. Even {caps[-1]} sides "
            "suggest a duck.",
            capped,
            dial="Lower the cap",
        ),
        Beat(
            f"The usual cap is {MAX_PRIMITIVES}, so all {len(polygon)} [sides](input) stay. Read "
            f"them in order, and {gallery.PIXELS} × {gallery.PIXELS} pixels have become a short "
            "string of arrows. Next we need to compare such symbols.",
            [(duck | leaving, {}), (duck, string)],
            seconds=1,
        ),
    ]
