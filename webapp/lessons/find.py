"""Find every copy of the visitor's part in the visitor's scenes."""

from functools import partial

import streamlit as st

from core.figures.finding import finding_drawing
from core.recognition.find import Finding
from core.samples import gallery
from webapp.parts import components, controls, jobs, samples
from webapp.parts.caching import shared
from webapp.parts.doubts import doubt_notice
from webapp.parts.inputs import shape_card
from webapp.parts.uploads import own_scenes
from webapp.parts.visitor import visitor
from webapp.views import exports
from webapp.views.exports import Files
from webapp.views.found import clutter, sought
from webapp.views.naming import download_name

_clutter = shared(64)(clutter)


def show() -> None:
    """Draw the page."""
    left, right = st.columns(2)
    with left:
        st.markdown("**The part** to look for")
        chosen = shape_card("a")
        with controls.row():
            own = controls.choice(
                "scene", "Look in", {"example": "A made-up scene", "own": "Your scenes"}
            )
            mirror = controls.toggle("mirror", "It may lie face down", True)
        if own == "own":
            scenes = own_scenes("Pictures in which the part may lie, perhaps half hidden")
        else:
            name = samples.SAMPLES[chosen.sample][0] if chosen.sample else gallery.NAMES[0]
            scenes = (_clutter(name, controls.seed(label="Scene")),)
    if not scenes:
        return
    with right:
        doubt_notice(chosen.shape, *scenes)
        work = chosen.shape, scenes, mirror
        findings, film = visitor().remember(
            "find", work, partial(jobs.run, "Finding", sought, *work)
        )
        components.film("found", film)
        components.downloads("found", _files(chosen.shape.name, findings))


def _files(part: str, findings: list[Finding]) -> Files:
    table = download_name(part, "copies", suffix=".csv"), partial(_table, findings)
    figures = {
        f"Scene {number} SVG": (
            download_name(part, "in", found.scene.name, suffix=".svg"),
            partial(_figure, found),
        )
        for number, found in enumerate(findings, 1)
    }
    return {"Copies CSV": table, **figures}


def _figure(found: Finding) -> str:
    return finding_drawing(found.scene, found).file(found.explanation)


def _table(findings: list[Finding]) -> str:
    rows: list[list[object]] = [["scene", "x", "y", "angle", "scale", "mirrored", "seen"]]
    for found in findings:
        for copy in found.copies:
            pose, centre = copy.pose, copy.outline.mean(axis=0).tolist()
            rows.append(
                [found.scene.name, *centre, pose.angle, pose.scale, pose.mirrored, copy.seen_share]
            )
    return exports.to_csv(rows)
