"""LabelMe, COCO and GeoJSON give their shapes, undistorted, with their labels."""

import json

import numpy as np
import pytest

from core.errors import ShapeError
from core.geometry import area, overlap
from core.shapes.sources import read_source
from tests.shapes.pictures import ELL, blob

BLOB = blob(np.random.default_rng(3), 90)
ISLAND = BLOB * 40_000  # Metres east and south of its centre.
DEGREE = 111_195  # Metres.


def read(document):
    return read_source(json.dumps(document).encode())


def test_labelme():
    shapes = [
        {"label": "blob", "points": BLOB.tolist(), "shape_type": "polygon"},
        {"label": "eye", "points": [[1, 1]], "shape_type": "point"},
        {"label": "box", "points": [[1, 1], [5, 3]], "shape_type": "rectangle"},
        {"label": "disc", "points": [[0, 0], [3, 4]], "shape_type": "circle"},
    ]
    found = read(
        {"version": "5.4.1", "shapes": shapes, "imagePath": "..\\a.jpg", "imageData": None}
    )
    assert [each.label for each in found.stated] == ["blob", "box", "disc"]
    assert np.array_equal(found.stated[0].outline, BLOB)
    assert [area(each.outline) for each in found.stated[1:]] == pytest.approx([8, 78.5], abs=0.1)
    assert found.faults == ("Entry 2 ('eye'): This is no polygon, but of the kind 'point'.",)
    assert found.annotates == ("a.jpg",)


def test_coco():
    small, large = ((ELL * k).ravel().tolist() for k in (1, 2))
    annotations = [
        {"category_id": 7, "segmentation": [[0, 0, 100, 60, 100, 0, 0, 20]]},
        {"category_id": 7, "segmentation": [BLOB.ravel().tolist()]},
        {"category_id": 9, "segmentation": [small, large]},
        {"category_id": 9, "segmentation": {"counts": [5, 5], "size": [2, 5]}, "iscrowd": 1},
    ]
    categories = [{"id": 7, "name": "blob"}, {"id": 9, "name": "ell"}]
    found = read({"images": [], "annotations": annotations, "categories": categories})
    first, second, third = found.stated
    assert [each.label for each in found.stated] == ["blob", "ell", "ell"]
    assert np.array_equal(first.outline, BLOB) and "crosses itself" in first.doubt
    assert np.array_equal(second.outline, 2 * third.outline) and "2 separate pieces" in second.doubt
    assert ["run-length" in fault for fault in found.faults] == [False, True]


def in_degrees(metres, longitude, latitude):
    north = latitude - metres[:, 1] / DEGREE
    east = longitude + metres[:, 0] / DEGREE / np.cos(np.radians(north))
    return np.column_stack([(east + 180) % 360 - 180, north])


def feature(*rings, **properties):
    polygons = [[[*ring.tolist(), ring[0].tolist()]] for ring in rings]
    geometry = {"type": "MultiPolygon", "coordinates": polygons}
    if len(rings) == 1:
        geometry = {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def centred(points):
    return points - (points.min(axis=0) + points.max(axis=0)) / 2


@pytest.mark.parametrize("place", [(0, 0), (10, 60), (180, -17), (-179.9, 71), (-60, -52)])
def test_an_island_keeps_its_shape_and_size_anywhere(place):
    features = [
        feature(in_degrees(ISLAND, *place), NAME="Isle"),
        {"type": "Feature", "geometry": None},
    ]
    (stated,) = read({"type": "FeatureCollection", "features": features}).stated
    assert stated.label == "Isle"
    assert overlap(centred(stated.outline), centred(ISLAND)) > 0.985


def test_an_island_that_was_cut_along_180_degrees_is_whole():
    west = np.array(
        [[180, 0], [179, 0], [179, 3], [180, 3], [180, 2], [179.5, 2], [179.5, 1], [180, 1]]
    )
    north = np.array([[-180.0, 2], [-179, 2], [-179, 3], [-180, 3]])
    south = np.array([[-180.0, 0], [-180, 1], [-178, 1], [-178, 0]])
    (stated,) = read(feature(west, north, south)).stated
    whole = np.array([[0, 0], [0, -3], [2, -3], [2, -2], [0.5, -2], [0.5, -1], [3, -1], [3, 0]])
    assert overlap(centred(stated.outline), centred(whole * DEGREE)) > 0.98


def damaged(node, rng):
    """A document with a few of its parts replaced by others of any type."""
    if rng.random() < 0.04:
        return [None, [], {}, "a", 1e308, -180, [[]], True, [[180, 0]]][rng.integers(9)]
    if isinstance(node, dict):
        return {key: damaged(value, rng) for key, value in node.items()}
    return [damaged(value, rng) for value in node] if isinstance(node, list) else node


@pytest.mark.filterwarnings("error")
def test_a_damaged_document_gives_shapes_or_one_sentence():
    rng, usable = np.random.default_rng(0), 0
    documents = [
        {
            "shapes": [
                {"points": ELL.tolist()},
                {"points": [[0, 0], [1, 1]], "shape_type": "circle"},
            ]
        },
        {"annotations": [{"segmentation": [ELL.ravel().tolist()]}], "images": [{"file_name": "a"}]},
        {"type": "FeatureCollection", "features": [feature(ELL + np.array([176, 0]), name="a")]},
        [{"points": {"x": [0, 0, 1], "y": [0, 1, 1]}}],
    ]
    for document in documents * 150:
        try:
            usable += all(area(each.outline) > 0 for each in read(damaged(document, rng)).stated)
        except ShapeError as error:
            assert len(str(error).splitlines()) == 1
    assert usable > 100


def test_projected_maps_have_north_up_and_qupath_has_pixels():
    metres = ISLAND * (1, -1) + (500_000, 6_000_000)
    assert overlap(centred(read(feature(metres)).stated[0].outline), centred(ISLAND)) > 0.999
    cell = feature(ELL, objectType="annotation", classification={"name": "Tumor"})
    (stated,) = read([cell]).stated
    assert (stated.label, stated.outline.tolist()) == ("Tumor", ELL.tolist())
