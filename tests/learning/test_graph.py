import numpy as np

from core.geometry import Pose
from core.learning.graph import segmentation_graph
from core.learning.matches import Match, Stretch

ALPHA, BETA, GAMMA = range(3)
PAPER = [
    (ALPHA, 3, BETA, 4, 1),
    (ALPHA, 4, BETA, 2, 2),
    (ALPHA, 7, BETA, 9, 1),
    (ALPHA, 8, BETA, 6, 3),
    (ALPHA, 1, GAMMA, 1, 3),
    (ALPHA, 5, GAMMA, 6, 3),
    (ALPHA, 8, GAMMA, 5, 1),
    (BETA, 5, GAMMA, 4, 1),
    (BETA, 1, GAMMA, 9, 1),
]
"""The worked example's matches: a scene and a stretch (from 1), the same again, and a length."""
MATCHES = [Match(Stretch(a, i - 1, n), Stretch(b, j - 1, n)) for a, i, b, j, n in PAPER]


def simple_cycles(graph):
    def extend(path):
        for node in {edge.target for edge in graph.edges if edge.source == path[-1]}:
            if node == path[0]:
                yield path
            elif node > path[0] and node not in path:
                yield from extend([*path, node])

    return [cycle for start in range(len(graph.nodes)) for cycle in extend([start])]


def test_the_papers_example_has_eleven_nodes_and_both_models_among_eleven_cycles():
    graph = segmentation_graph([[9]] * 3, MATCHES)
    cycles = simple_cycles(graph)
    assert (len(graph.nodes), len(cycles)) == (11, 11)
    first = [(ALPHA, 8), (ALPHA, 9), (ALPHA, 1), (ALPHA, 2), (ALPHA, 3), (BETA, 5)]
    second = [(BETA, 1), (BETA, 2), (BETA, 3), (GAMMA, 7), (BETA, 9)]
    for model in first, second:
        nodes = [graph.node_of[graph.stretches.index((scene, k - 1, 1))] for scene, k in model]
        assert np.roll(nodes, -np.argmin(nodes)).tolist() in cycles


def test_growth_passes_through_the_graph_of_each_first_few_matches():
    graph = segmentation_graph([[9]] * 3, MATCHES)
    for count in range(len(MATCHES) + 1):
        earlier = segmentation_graph([[9]] * 3, MATCHES[:count])
        assert len(set(graph.groups(count))) == len(earlier.nodes)


def test_ends_that_nearly_agree_make_one_cut():
    matches = [
        Match(Stretch(0, 10, 40), Stretch(1, 0, 40)),
        Match(Stretch(0, 12, 37), Stretch(2, 90, 37)),
    ]
    assert len(segmentation_graph([[100]] * 3, matches, tolerance=2).stretches) == 6
    assert len(segmentation_graph([[100]] * 3, matches).stretches) == 10


def test_a_match_that_slides_does_not_fold_an_outline_into_one_node():
    matches = [
        Match(Stretch(0, 0, 60), Stretch(1, 0, 60)),
        Match(Stretch(0, 5, 55), Stretch(1, 0, 55)),
    ]
    assert len(segmentation_graph([[100]] * 2, matches).nodes) == 3
    assert len(segmentation_graph([[100]] * 2, matches, apart=60).nodes) >= 12


def test_a_mirrored_match_carries_a_cut_to_the_far_end():
    flipped = Match(Stretch(0, 0, 40), Stretch(1, 50, 40), Pose(mirrored=True))
    graph = segmentation_graph([[100]] * 3, [flipped, Match(Stretch(0, 0, 10), Stretch(2, 0, 10))])
    nodes = [{graph.stretches[k] for k in node} for node in graph.nodes]
    assert {(0, 0, 10), (1, 80, 10), (2, 0, 10)} in nodes and {(0, 10, 30), (1, 50, 30)} in nodes
