"""Opening a shared link, and the button that makes one."""

import streamlit as st

from core import ShapeError, limits, load_shape
from webapp.parts import link, samples
from webapp.parts.components import mount
from webapp.parts.reading import own_shape
from webapp.parts.visitor import Input, visitor
from webapp.parts.words import problem


def open_link() -> None:
    """Take the state that the address holds, once."""
    me = visitor()
    query = {name: st.query_params[name] for name in ("v", "s", "at") if name in st.query_params}
    if not query or query == me.query:
        return
    me.query = query
    try:
        opened = link.migrated(link.decode(query), me.page)
        inputs = {
            side: samples.sample_input(shape)
            if isinstance(shape, str)
            else Input(own_shape(load_shape(shape, name=f"shared {side.upper()}")))
            for side, shape in opened.shapes.items()
            if side in ("a", "b")
        }
    except ShapeError as error:
        problem(f"{error} The page shows its own example instead.")
    else:
        me.opened = opened
        me.inputs |= inputs


def share_button() -> None:
    """Offer a link to the page as it stands, and say what the link holds."""
    me = visitor()
    note = "The link restores this page, its settings and the step."
    if not all(isinstance(shape, str) for shape in me.shown.shapes.values()):
        note += " It holds the outline of your shape, never the picture or its name."
    if me.files.get(me.page):
        note += " The files that you uploaded together are not in it."
    content = {"query": link.encode(me.shown), "note": note, "longest": limits.LINK.value}
    mount("share", "share", content)
