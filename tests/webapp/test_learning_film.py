import re

import numpy as np

from core.samples.scenes import jigsaw_scenes, triangle_and_rectangle
from webapp.views import walks
from webapp.views.graph import Placed
from webapp.views.learning import learnt
from webapp.views.scenes import frames


def test_every_step_of_a_long_search_is_shown_or_counted_in_few_frames():
    learning, film = learnt(triangle_and_rectangle().images[:2])
    captions = film.captions[film.chapters["Search"] : film.chapters["Models"]]
    folded = sum(int(n) for n in re.findall(r"(\d+) more walks? gave", " ".join(captions)))
    assert len(captions) + folded == len(learning.steps)
    assert len(captions) <= walks.SINGLY + 1
    backs = sum(step.fork.parent is not None for step in learning.steps[: walks.SINGLY])
    assert sum("goes back" in caption for caption in captions[: walks.SINGLY]) == backs


def test_nodes_keep_apart_and_scenes_share_a_scale():
    learning, _ = learnt(jigsaw_scenes(4, 2, seed=1).images)
    places, radius = Placed.of(learning)
    gaps = np.hypot(*(places[:, None] - places).T)
    assert gaps[~np.eye(len(places), dtype=bool)].min() > 2 * radius
    assert len({frame.scale for frame in frames(learning.scenes)}) == 1
