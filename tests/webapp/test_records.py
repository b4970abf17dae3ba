import random
from contextlib import suppress

import cv2
import numpy as np
import pytest

import core
from core.progress import unwatched
from core.shapes.collection import collect, load_collection
from core.shapes.scene import load_scene
from tests.browser.visit import png
from tests.polygons import L
from webapp.parts import records
from webapp.parts.batches import read_uploads, restore_uploads, uploads_state
from webapp.parts.packing import unpack

# Made by format version 1. They must open in every later release.
SHAPE_1 = (
    "1.eJwlTUEKhDAQ-0vOYxlLV2o_4kH2oG5hhdkqtBUW8e-2SCAkISQnwvTzcPAiaokHCFtOsoaSnchhTXCsmNlYq22rX4"
    "SY_B7hRqaKrjXmoeoaXYrUGO67x1f1vgifLc9lCsP3r8qHTLMXuJBFrhteHiO8"
)
FILES_1 = (
    "1.eJwFwd1ugjAYANB36TWSFU2sl4NJkR9HK24UQggsIGqtyBcp8PQ7J89RI-UKmzd4KmR8GAibjT_93GAf6PmT8Xgnlw"
    "doLepzqu9NQqHLaqDYjQ8jbrgHgwOUZJkSu0O7SYRNBU6u5DwxJuBBTovVBqGvfr_wc_iz5iSCzZpd-m6O7aEfqiWIpp"
    "S_-hfvfZpa7fe2PaaCq9B9H-_gRyIkbgmeXUovxCNRzCnjIOXYdsgJyKpz6zFsmRvrpYpQYeRIVsOlMZdrj4ytod5SFs"
    "U_Tc1MpQ"
)

FILES = {"duck-1.png": png("duck"), "key-1.png": png("key"), "bad.png": b"oops"}


def kept(files, as_scenes=False, room=records.ROOM):
    return records.write(uploads_state(read_uploads(files, as_scenes, unwatched), room))


def test_version_1_records_open():
    shape = records.read(SHAPE_1, records.shape_from)
    assert (shape.name, shape.doubt, shape.outline.tolist()) == ("ell.csv", "Why.", L.tolist())
    here, gone = restore_uploads(FILES_1, as_scenes=False)
    assert collect(here.read).labels == ("ell",)
    assert (gone.name, gone.is_gone) == ("large.zip", True)


def test_a_collection_comes_back_exactly():
    back = collect(item for upload in restore_uploads(kept(FILES), False) for item in upload.read)
    read = load_collection(FILES)
    assert (back.files, back.labels, back.skipped) == (read.files, read.labels, read.skipped)
    for a, b in zip(back.shapes, read.shapes, strict=True):
        assert np.array_equal(a.outline, b.outline)


def test_a_scene_comes_back_exactly_with_its_holes():
    data = cv2.imencode(".png", cv2.circle(np.zeros((200, 200), np.uint8), (99, 99), 50, 255, 40))[
        1
    ].tobytes()
    ((back,),) = (upload.read for upload in restore_uploads(kept({"s": data}, True), True))
    read = load_scene(data)
    assert back.size == read.size and len(back.holes) == len(read.holes) > 0
    for a, b in zip(back.outlines + back.holes, read.outlines + read.holes, strict=True):
        assert np.array_equal(a, b)


@pytest.mark.parametrize("room", [400, 1500, 3000])
def test_what_is_kept_fits_and_the_rest_is_gone(room):
    files = {f"{name}-{k}.png": png(name, k) for name in ("duck", "key") for k in range(3)}
    uploads = restore_uploads(record := kept(files, room=room), False)
    assert len(record) <= room
    assert [upload.name for upload in uploads] == [*files]
    assert any(upload.is_gone for upload in uploads)


def changed(state, rng):
    """A copy of some JSON with one part replaced or taken out."""
    if isinstance(state, dict | list) and state and rng.random() < 0.8:
        copy = type(state)(state)
        key = rng.choice([*copy] if isinstance(copy, dict) else range(len(copy)))
        if rng.random() < 0.2:
            del copy[key]
        else:
            copy[key] = changed(copy[key], rng)
        return copy
    return rng.choice([None, [], {}, "x", -1, 1e308, float("nan"), True, [[1]]])


def test_a_changed_record_opens_or_gives_our_own_error():
    rng, state, opened = random.Random(0), unpack(SHAPE_1[2:], 10_000), []
    for _ in range(500):
        with suppress(core.ShapeError):
            opened.append(records.read(records.write(changed(state, rng)), records.shape_from))
    assert 0 < len(opened) < 500
    assert all(np.isfinite(shape.outline).all() and type(shape.name) is str for shape in opened)
