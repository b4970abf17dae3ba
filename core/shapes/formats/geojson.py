"""The polygons of GeoJSON (RFC 7946), as a map shows them: undistorted, with north up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.geometry import counterclockwise, sides
from core.shapes.formats.stated import Listed, Listing, label_from, pairs
from core.types import Points

EARTH_RADIUS = 6_371_008.8  # Metres.
LABEL_PROPERTIES = ("label", "class", "classification", "category", "name")


def read_geojson(document: dict[str, Any]) -> Listing:
    """Each polygon's outer ring. Degrees become metres; other units are kept."""
    features = list(_features(document, {}))
    objects = [Listed(_rings(shape), _label(about), shape["type"]) for shape, about in features]
    if any("objectType" in about or "isLocked" in about for _, about in features):
        return Listing(objects)  # QuPath writes a picture's pixels.
    system = str(document.get("crs") or "CRS84")
    is_in_range = all((abs(ring) <= (360, 90.001)).all() for o in objects for ring in o.pieces)
    if is_in_range and re.search(r"CRS8[34]|\b4\d{3}\b", system):  # EPSG's geographic systems.
        return Listing([replace(o, pieces=list(map(_flat, _rejoined(o.pieces)))) for o in objects])
    return Listing([replace(o, pieces=[ring * (1, -1) for ring in o.pieces]) for o in objects])


def _features(node: Any, about: dict[str, Any]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each geometry, with the properties of the feature that it belongs to."""
    if node["type"] == "Feature":
        yield from _features(node["geometry"] or {"type": "null"}, node.get("properties") or {})
    elif node["type"].endswith("Collection"):
        for part in node["features" if "features" in node else "geometries"]:
            yield from _features(part, about)
    else:
        yield node, about


def _rings(geometry: dict[str, Any]) -> list[Points]:
    kind, listed = geometry["type"], geometry.get("coordinates") or []
    if kind == "LineString" and listed[:1] == listed[-1:]:
        kind, listed = "Polygon", [listed]
    polygons = {"Polygon": [listed], "MultiPolygon": listed}.get(kind, [])
    return [pairs([place[:2] for place in rings[0]]) for rings in polygons if rings and rings[0]]


def _label(properties: dict[str, Any]) -> str | None:
    named = {key.lower(): value for key, value in properties.items()}
    values = (named.get(key) for key in LABEL_PROPERTIES)
    labels = (label_from(v.get("name") if isinstance(v, dict) else v) for v in values)
    return next(filter(None, labels), None)


def _rejoined(rings: Sequence[Points]) -> list[Points]:
    """The rings, with those that were cut along 180° made whole again."""
    whole, coasts = [], []
    for ring in map(counterclockwise, rings):
        on_cut = abs(abs(ring[:, 0]) - 180) < 1e-6
        cuts = np.flatnonzero(on_cut & np.roll(on_cut, -1))
        if on_cut.all() or not sides(ring)[cuts, 1].any():
            whole.append(ring)
            continue
        stretches = np.split(np.roll(ring, -cuts[0] - 1, axis=0), cuts[1:] - cuts[0])
        coasts += [stretch for stretch in stretches if len(stretch) > 1]
    starts, unused = np.array([coast[0, 1] for coast in coasts]), set(range(len(coasts)))
    while unused:
        joined, number = [], min(unused)
        while number in unused:  # A coast goes on where another starts at the latitude of its end.
            unused.remove(number)
            joined.append(coasts[number])
            number = int(abs(starts - coasts[number][-1, 1]).argmin())
        whole.append(np.concatenate(joined))
    return whole


def _flat(ring: Points) -> Points:
    """Longitudes and latitudes in the stereographic projection about their centre."""
    east, north = np.radians(ring).T
    x, y, z = np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)
    middle = np.arctan2(z.mean(), np.hypot(x.mean(), y.mean()))
    east = east - np.arctan2(y.mean(), x.mean())
    towards = np.cos(north) * np.cos(east)
    scale = 2 * EARTH_RADIUS / (1 + np.sin(middle) * z + np.cos(middle) * towards)
    down = np.sin(middle) * towards - np.cos(middle) * z
    flat: Points = scale[:, None] * np.column_stack([np.cos(north) * np.sin(east), down])
    return flat
