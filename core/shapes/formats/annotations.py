"""The polygons of two annotation formats, LabelMe's and COCO's, in their pictures' pixels."""

from typing import Any

import numpy as np

from core.shapes.formats.stated import Listed, Listing, label_from, pairs
from core.types import Points

CIRCLE_POINTS = 120


def read_labelme(document: dict[str, Any]) -> Listing:
    """Polygons, rectangles and circles."""
    objects = []
    for shape in document["shapes"]:
        kind = shape.get("shape_type") or "polygon"
        pieces = _drawn(kind, pairs(shape["points"]))
        objects.append(Listed(pieces, label_from(shape.get("label")), kind))
    return Listing(objects, _file_names([document.get("imagePath")]))


def read_coco(document: dict[str, Any]) -> Listing:
    """Each annotation's polygons, under its category's name."""
    names = {each["id"]: each.get("name") for each in document.get("categories", ())}
    objects = []
    for each in document["annotations"]:
        category, found = each.get("category_id"), each.get("segmentation") or []
        label = label_from(names.get(category, category))
        if isinstance(found, dict):
            objects.append(Listed([], label, "run-length mask"))
        else:
            pieces = [pairs([flat[k : k + 2] for k in range(0, len(flat), 2)]) for flat in found]
            objects.append(Listed(pieces, label, "box"))
    return Listing(objects, _file_names([i.get("file_name") for i in document.get("images", ())]))


def _drawn(kind: str, points: Points) -> list[Points]:
    if kind == "circle":
        centre, edge = points
        turns = np.linspace(0, 2 * np.pi, CIRCLE_POINTS, endpoint=False)
        return [
            centre + np.hypot(*(edge - centre)) * np.column_stack([np.cos(turns), np.sin(turns)])
        ]
    if kind == "rectangle" and len(points) == 2:
        (x0, y0), (x1, y1) = points
        return [np.array([[x0, y0], [x0, y1], [x1, y1], [x1, y0]])]
    return [points] if kind in ("polygon", "rectangle", "oriented_rectangle") else []


def _file_names(paths: list[str | None]) -> tuple[str, ...]:
    return tuple(path.replace("\\", "/").rpartition("/")[2] for path in paths if path)
