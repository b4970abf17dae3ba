"""Polygons as text: which format a file is in, plain JSON, and saved models."""

import json
import re
from collections.abc import Callable
from typing import Any

from core.errors import ShapeError
from core.limits import POINTS
from core.shapes.formats import NOT_A_SHAPE
from core.shapes.formats.annotations import read_coco, read_labelme
from core.shapes.formats.geojson import read_geojson
from core.shapes.formats.stated import Listed, Listing, label_from, pairs
from core.shapes.formats.tables import REMARK, read_table
from core.types import Points

MODEL_VERSION = 1
COMMAS_A_POINT = 8  # Room for other columns.
LINES_A_POINT = 4  # Indented JSON.
CHARACTERS_A_POINT = 120  # Ample for a row of a table.


def read_polygons(data: bytes) -> Listing:
    """The objects in a table or a JSON file, with their points as they are listed.

    >>> read_polygons(b"x,y\\n0,0\\n4,0\\n0,3").objects[0].pieces[0].tolist()
    [[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]
    """
    encoding = json.detect_encoding(data)
    if "\0" in data[:1000].decode(encoding, errors="replace"):
        raise ShapeError(NOT_A_SHAPE)
    lines = max(data.count(b"\n"), data.count(b"\r"))
    POINTS.check_roughly(max(lines // LINES_A_POINT, data.count(b",") // COMMAS_A_POINT))
    text = data.decode(encoding, errors="replace")
    bare = re.sub(rf"^{REMARK}[^\r\n]*", "", text, flags=re.M)
    if re.match(r"\s*[\[{]", bare):
        return _read_json(bare)
    if len(data) > CHARACTERS_A_POINT * max(POINTS.value, 1000):
        raise ShapeError(f"This is not a picture, and is too long for {POINTS.value:,} points.")
    if "\0" in text:
        raise ShapeError(NOT_A_SHAPE)
    return Listing(read_table(text))


def model_json(outline: Points, closed: bool) -> str:
    """A learned model, or an open fragment of one, as the text of a file."""
    return json.dumps({"version": MODEL_VERSION, "outline": outline.tolist(), "closed": closed})


def _read_json(text: str) -> Listing:
    try:
        document = json.loads(text, parse_int=float)
        name, read = _format(document)
        try:
            return read(document)
        except ShapeError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            lack = f": it lacks {error}" if isinstance(error, KeyError) else ""
            raise ShapeError(f"The JSON is not laid out as {name} should be{lack}.") from error
    except json.JSONDecodeError as error:
        raise ShapeError(f"The JSON is damaged or cut short at line {error.lineno}.") from error
    except RecursionError as error:
        raise ShapeError("The JSON is nested too deeply to be a list of points.") from error


def _format(document: Any) -> tuple[str, Callable[[Any], Listing]]:
    """The name and the reader of the format that a document's keys point to."""
    if isinstance(document, list):
        if document and isinstance(document[0], dict) and "geometry" in document[0]:
            return "GeoJSON", lambda all_: read_geojson({"type": "Collection", "features": all_})
        return "a list of points", _read_points
    for keys, name, read in (
        ({"outline"}, "a saved model", _read_model),
        ({"shapes"}, "LabelMe's", read_labelme),
        ({"annotations"}, "COCO's", read_coco),
        ({"features", "geometry", "geometries", "coordinates"}, "GeoJSON", read_geojson),
        ({"x", "points"}, "a list of points", _read_points),
    ):
        if keys & document.keys():
            return name, read
    raise ShapeError(
        'The JSON must be [[x, y], …], hold such a list as its "outline", '
        "or be LabelMe, COCO or GeoJSON."
    )


def _read_model(model: dict[str, Any]) -> Listing:
    version = model.get("version", float(MODEL_VERSION))
    if not isinstance(version, float):
        raise ShapeError(f'The "version" of a model must be a number, such as {MODEL_VERSION}.')
    if version > MODEL_VERSION:
        raise ShapeError(f"This model is of version {version:g}: upgrade shapestrings to read it.")
    if model.get("closed", True) is not True:
        raise ShapeError("This is an open fragment of an outline, and a closed shape is needed.")
    is_saved = "version" in model or "primitives" in model  # By `learn`, or by `outline`.
    return Listing([Listed([pairs(model["outline"])])], is_saved=is_saved)


def _read_points(document: Any) -> Listing:
    """One outline, or a list of them."""
    first = document[0] if document and isinstance(document, list) else None
    is_ring = isinstance(first, list) and len(first) > 1 and isinstance(first[0], list | dict)
    is_several = is_ring or (isinstance(first, dict) and "points" in first)
    return Listing([_outline(each) for each in (document if is_several else [document])])


def _outline(listed: Any) -> Listed:
    """Points as [x, y], as OpenCV's [[x, y]] or as {"x", "y"}; or all the xs and all the ys."""
    if isinstance(listed, dict):
        pieces = _outline(listed["points"] if "points" in listed else [listed["x"], listed["y"]])
        return Listed(pieces.pieces, label_from(listed.get("label")))
    if len(listed) == 2 and all(isinstance(row, list) and len(row) > 2 for row in listed):
        listed = list(map(list, zip(*listed, strict=True)))
    return Listed([pairs(list(map(_point, listed)))])


def _point(row: Any) -> Any:
    if isinstance(row, dict):
        return [row["x"], row["y"]]
    return row[0] if isinstance(row, list) and len(row) == 1 else row
