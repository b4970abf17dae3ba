"""Opening a shared link, and the button that makes one."""

from core import Shape, ShapeError, limits
from core.shapes.rings import ring
from webapp.parts import link, samples, tab
from webapp.parts.components import mount
from webapp.parts.reading import own_shape
from webapp.parts.sides import side_of
from webapp.parts.visitor import Input, visitor
from webapp.parts.words import problem

DOUBTED = "It was in doubt when the link was made, and its picture is not in the link."


def open_link() -> None:
    """Take the state that the address holds, once."""
    me, query = visitor(), tab.address()
    if not query or query == me.query:
        return
    me.query = query
    try:
        opened = link.migrated(link.decode(query), me.page)
        inputs = {side: _input(opened, side) for side in "ab" if side in opened.shapes}
    except ShapeError as error:
        problem(f"{error} The page opens without it.")
    else:
        me.opened, me.is_linked = opened, True
        for side, chosen in inputs.items():
            side_of(side).use(chosen)


def share_button() -> None:
    """Offer a link to the page as it stands, and say what the link holds."""
    me = visitor()
    me.is_linked = False
    note = "The link restores this page, its settings and the step."
    if not all(isinstance(shape, str) for shape in me.shown.shapes.values()):
        note += " It holds the outline of your shape, never the picture or its name."
    if me.has_files:
        note += " The files that you uploaded together are not in it."
    content = {"query": link.encode(me.shown), "note": note, "longest": limits.LINK.value}
    mount("share", "share", content)


def _input(opened: link.Link, side: str) -> Input:
    shape = opened.shapes[side]
    if isinstance(shape, str):
        return samples.sample_input(shape)
    doubt = DOUBTED if side in opened.doubted else None
    return Input(own_shape(Shape(f"shared {side.upper()}", ring(shape), doubt=doubt)))
