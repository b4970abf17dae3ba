"""Learning: matches cut scenes into stretches, which join in a graph whose cycles are objects."""

from functools import partial

import numpy as np

from core.figures import svg
from core.learning.result import Learning
from core.samples.scenes import triangle_and_rectangle
from core.samples.sliding import Sliding, sliding_example
from core.types import Points
from webapp.stories.frame import Beat, Check, Example, Panel, Picture, Story
from webapp.stories.necklaces import Pictures
from webapp.stories.things import CHANGE, DELETE, INK, LIT, each, faded, label, placed, shape
from webapp.views.film import Film
from webapp.views.learning import learnt


def story() -> Story:
    """The lesson."""
    drawn = Pictures(sliding_example())
    nodes, cycles = len(drawn.example.graph.nodes), len(list(drawn.example.cycles()))
    return Story(
        [*_scenes(drawn), *_graph(drawn), *_walks(drawn), *_models(drawn)],
        explore="### What the program does\n\nThe story's objects only slid, and its matches were "
        "exact. The film shows the real program, whose objects may also turn. So like corners "
        "match each other too, the graph has more nodes, and a symmetric object passes a node more "
        "than once. [Jigsaw pieces](jigsaw) give plainer rings.\n\n"
        "It does not list every cycle. It follows one scene's outline, and lays the other scenes "
        "over that walk. Where the walk sticks out of one, it goes back to where the two agree, "
        "and follows that scene instead. Point at a node to light its stretches.",
        examples={
            "Three scenes": partial(_film, 3, False),
            "Turned": partial(_film, 3, True),
            "Two scenes": partial(_film, 2, False),
        },
        check=Check(
            "A scene's whole outline is a cycle of the graph. Why is it no model?",
            (
                "It sticks out of the other scenes",
                "Laid on them by a match, it does not fit inside.",
            ),
            [
                ("It does not close", "It closes perfectly. That is the trouble."),
                ("It has too many nodes", "Length plays no part in the tests."),
            ],
        ),
        paper="This is the paper's worked example, on our own drawings. Its *segmentation graph* "
        f"has 11 nodes and 11 simple cycles; the story's has {nodes} and {cycles}, with the true "
        "matches taken as given. The paper asks that a cycle close and use edges of two scenes. "
        "The third test is ours, since a scene's own outline can pass those two.\n\n"
        "The program departs from the paper in more ways. It fills only the first rows of each "
        "partial matching table, and then extends a match as far as the points agree. It settles "
        "conflicts among all scenes at once, best match first. It asks that nearly all of a model "
        "be seen twice, and in placements that no look-alike could fill. And it deletes no nodes: "
        "rival models compete by one score.",
    )


def lesson_film(count: int, rotated: bool) -> tuple[Learning, Film]:
    """What the first few scenes teach. Nothing in them lies face down."""
    return learnt(triangle_and_rectangle(rotated=rotated).images[:count], mirror=False)


def _film(count: int, rotated: bool) -> Example:
    return Example.film(lesson_film(count, rotated)[1])


def _junctions(example: Sliding, scene: int) -> list[int]:
    objects = example.objects[scene]
    return list(np.flatnonzero(objects != np.roll(objects, 1)).tolist())


def _scenes(drawn: Pictures) -> list[Beat]:
    example = drawn.example
    outline, (first, *_, last) = placed(example.outlines[0], size=380), _junctions(example, 0)
    halves = shape("one", outline[first : last + 1], LIT) | shape(
        "other", np.roll(outline, -last, axis=0)[: len(outline) - last + first + 1] - 10, LIT
    )
    joints = (
        svg.dot(drawn.frames[scene](example.outlines[scene])[k], DELETE, 6)
        for scene in range(3)
        for k in _junctions(example, scene)
    )
    return [
        Beat(
            "So far we were given the references. Now we have only a **scene**: the silhouette of "
            "some objects that may overlap. How many objects is this?",
            shape("scene0", outline, INK, width=0, fill_opacity=0.8),
            answers=("can't tell", "one", "two"),
        ),
        Beat(
            "One scene cannot tell. It might be one odd object, or [these two](lit), or two that "
            "hide part of each other.",
            (shape("scene0", outline, INK, width=0, fill_opacity=0.8), halves),
        ),
        Beat(
            "Here are the same objects, thrown down twice more. An object's own edges repeat from "
            "scene to scene. The [junctions](delete) where two objects happen to cross do not.",
            drawn.scenes() | each("junction", joints),
        ),
    ]


def _graph(drawn: Pictures) -> list[Beat]:
    example = drawn.example
    total, graph = len(example.matches), example.graph

    def cut(count: int) -> Panel:
        match = example.matches[count - 1]
        lit = {f"match{count}{side.scene}": drawn.stretch(side, LIT) for side in (match.a, match.b)}
        return drawn.scenes() | lit | drawn.cuts(count)

    numbered = drawn.scenes() | drawn.cuts(total) | drawn.numbers()
    return [
        Beat(
            "Partial matching finds what repeats. Here is one [match](lit), between scenes 1 and "
            "2. Cut both outlines at its ends.",
            cut(1),
        ),
        Beat(
            f"Do so for all {total} matches. The cuts stay. If a cut lands inside a [matched "
            "stretch](lit), cut its twin at the same place, as here. So every scene is cut alike.",
            [*map(cut, range(1, total + 1)), cut(1) | drawn.cuts(total)],
            seconds=7,
            dial="Add matches",
        ),
        Beat(
            "Number the stretches between cuts, giving matched stretches the same number. Read in "
            "order, each scene is now a necklace, with a bead for each stretch.",
            [(numbered, {}), (numbered, drawn.necklaces())],
            seconds=1,
        ),
        Beat(
            f"Glue together the beads that share a number. The result is a **graph**: "
            f"{len(graph.nodes)} **nodes**, and an arrow wherever one stretch follows another in "
            "some scene.",
            [(numbered, drawn.necklaces()), (numbered, drawn.glued())],
            seconds=1,
        ),
    ]


def _gap(example: Sliding, cycle: list[int]) -> float:
    return float(np.hypot(*example.walk(cycle)[-1][-1]))


def _walks(drawn: Pictures) -> list[Beat]:
    example, triangle = drawn.example, drawn.rings[0]
    forks = [k for k, node in enumerate(triangle) if len(example.onward(node)) > 1]
    route = np.roll(triangle, 2 - forks[0]).tolist()
    (stray,) = set(example.onward(route[2])) - {route[3]}
    inner, outer = (f"node {node + 1}" for node in (route[3], stray))
    frame = drawn.framing([*example.walk(route), *example.walk([*route[:3], stray])])

    def walked(count: int) -> tuple[Panel, Panel]:
        return drawn.glued(route[:count], closed=count == len(route)), drawn.laid(
            route[:count], frame
        )

    choices = faded(drawn.laid(route[:4], frame) | drawn.laid([*route[:3], stray], frame), 0.45)
    cycles = list(example.cycles())
    open_ = min((cycle for cycle in cycles if _gap(example, cycle) > 20), key=len)
    pieces = example.walk(open_)
    apart = drawn.framing(pieces)
    gap = svg.line(
        apart(np.array([pieces[-1][-1], pieces[0][0]])), DELETE, 4, stroke_dasharray="2 9"
    )
    match, whole = example.matches[0], drawn.order(0)
    over = example.outlines[0] - example.points(match.a)[0] + example.points(match.b)[0]
    both = drawn.framing([over, example.outlines[1]])
    overlay = shape("scene1", both(example.outlines[1]), INK, "scene 2", width=0, fill_opacity=0.25)
    overlay["over"] = svg.region(both(over), DELETE, 4, fill_opacity=0.1)
    overlay["shared"] = svg.line(both(example.points(match.b)), LIT, 6)
    return [
        Beat(
            "Every object must be a **cycle** of this graph: a walk that returns to its first "
            "node. So [walk](lit) along the arrows, and lay the stretches end to end, each lying "
            "as it did in its scene.",
            [walked(count) for count in (1, 2, 3)],
            seconds=2,
        ),
        Beat(
            f"At node {route[2] + 1} the way forks, because the scenes disagree about what comes "
            "next. Which way keeps to the object that we began on?",
            (walked(3)[0], choices | walked(3)[1]),
            answers=(inner, outer),
        ),
        Beat(
            f"It is {inner}, the inner way. A second object can only add to a silhouette, so an "
            "outward turn leads onto that object. Keep inside, and the [walk](lit) closes: a "
            "triangle.",
            [walked(count) for count in range(4, len(route) + 1)],
            seconds=2,
        ),
        Beat(
            f"Keeping inside is only a good guess, and most of this graph's {len(cycles)} cycles "
            "are no object. So we test each that we find. First, it must close. This [cycle](lit) "
            "returns to its node, but leaves a [gap](delete).",
            (drawn.glued(open_, closed=True), drawn.laid(open_, apart) | {"gap": gap}),
        ),
        Beat(
            "Second, each of its stretches must show in two scenes. Third, it must fit inside "
            "them. [Scene 1's whole outline](delete) closes, but laid on scene 2 along a "
            "[match](lit), it sticks out.",
            (drawn.glued(whole, closed=True), overlay),
        ),
    ]


def _models(drawn: Pictures) -> list[Beat]:
    def shelf(outlines: list[Points], name: str) -> Panel:
        panel: Panel = {}
        for k, outline in enumerate(outlines):
            x = 480 * (k + 0.5) / len(outlines)
            points = placed(outline, (x, 165), min(200, 420 / len(outlines)))
            draw = partial(svg.region, fill_opacity=0.18) if name == "model" else svg.line
            panel[f"{name}{k}"] = draw(points, CHANGE, 4)
            panel[f"name{k}"] = label(f"{name} {k + 1}", (x, 300), CHANGE)
        return panel

    def placed_in(learning: Learning) -> Panel:
        lines = (
            (svg.region if model.closed else svg.line)(
                drawn.frames[p.scene](p.pose(model.outline)), CHANGE, 3
            )
            for model in learning.models or learning.fragments
            for p in model.placements
        )
        return each(f"placed{len(learning.scenes)}", lines)

    (whole, _), (fewer, _) = lesson_film(3, False), lesson_film(2, False)
    found: Picture = (
        drawn.scenes() | placed_in(whole),
        shelf([model.outline for model in whole.models], "model"),
    )
    return [
        Beat(
            f"A cycle that passes all three tests is a **model**. The program finds "
            f"{len(whole.models)} [models](change), though it never saw either object whole.",
            found,
        ),
        Beat(
            "Take a scene away, and some stretches show only once, so no cycle passes. The program "
            "then returns only what it is surest of, as open [**fragments**](change), and invents "
            "nothing.",
            (
                drawn.scenes(2) | placed_in(fewer),
                shelf([fragment.outline for fragment in fewer.fragments], "fragment"),
            ),
        ),
    ]
