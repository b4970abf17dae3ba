"""A visitor's own collection or scenes: the uploader, the list of what is loaded, corrections."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import cast

import streamlit as st

from core import ShapeError
from core.shapes.collection import Collection, Item, Skipped, collect
from core.shapes.picture import is_picture
from core.shapes.scene import Scene
from webapp.parts import correcting, jobs, receiving, records, tab
from webapp.parts.batches import Read, Upload, name_of, restore_uploads, uploads_state
from webapp.parts.doubts import notice
from webapp.parts.receiving import Row
from webapp.parts.shelf import Shelf
from webapp.parts.visitor import visitor

MOST_SKIPPED = 50
"""How many of one ZIP's skipped files are listed."""


def own_collection(label: str) -> Collection | None:
    """The visitor's collection on this page, if any file of it gave a shape."""
    shelf = _shown(label, as_scenes=False)

    def collected() -> Collection:
        return collect(each for each in shelf.read if not isinstance(each, Scene))

    known = visitor().remember(f"{_slot()}.read", [*shelf.uploads.values()], collected)
    return known if known.shapes else None


def own_scenes(label: str) -> tuple[Scene, ...]:
    """The visitor's scenes on this page."""
    return tuple(each for each in _shown(label, as_scenes=True).read if isinstance(each, Scene))


def correct_file(file: str) -> None:
    """Open the large view on a shape, a scene or a skipped file of this page. For callbacks."""
    if shelf := st.session_state.get(_slot()):
        shelf.wanted = file
        correcting.point_at("files")


def file_source(file: str) -> bytes | None:
    """The contents of the file that a shape or a scene of this page came from, unless gone."""
    shelf: Shelf | None = st.session_state.get(_slot())
    entry = shelf.entry(file) if shelf else None
    return data if entry and isinstance(data := entry.fetch(), bytes) else None


def _shown(label: str, *, as_scenes: bool) -> Shelf:
    me, shelf = visitor(), _shelf(as_scenes)
    shelf.is_linked |= me.is_linked
    if shelf.is_linked:
        own = "The ones below are yours." if shelf.uploads else "Add your own, or ask for them."
        notice("The sender's files were left out.", f"A link never holds uploaded files. {own}")
    receiving.uploader_of_many(_slot(), label, shelf.add, shelf.lose)
    receiving.formats("" if as_scenes else "; or a ZIP of them")
    with st.container(key="loaded-files"):
        shelf.settle()
        unkept = _keep(shelf)
        _list(shelf, unkept)
    me.has_files = bool(shelf.uploads)
    if not shelf.editing and me.pointing == "files":
        correcting.point_at(None)
    if shelf.editing and correcting.offer_pointing("files", shelf.editing) and as_scenes:
        st.stop()  # Marks wait until a run is over, and a run on scenes is long.
    return shelf


def _slot() -> str:
    return f"files.{visitor().page}"


def _shelf(as_scenes: bool) -> Shelf:
    """This page's files, at first as the tab kept them."""
    if (slot := _slot()) not in st.session_state:
        shelf = Shelf(as_scenes)
        try:
            if (record := visitor().kept.get(slot)) is not None:
                kept = jobs.run("Restoring your files", restore_uploads, record, as_scenes)
                shelf.uploads = {upload.name: upload for upload in kept}
        except ShapeError as error:
            shelf.problem = f"Your earlier files are gone: {error}."
        st.session_state[slot] = shelf
    return cast(Shelf, st.session_state[slot])


def _keep(shelf: Shelf) -> set[str]:
    """Have the tab keep the outlines. Gives the names of the files for which it has no room."""
    slot, uploads = _slot(), [*shelf.uploads.values()]

    def written() -> tuple[str, set[str]]:
        rows = uploads_state(uploads, tab.room(slot))
        return records.write(rows), {name for name, _, kept in rows if kept is None}

    record, unkept = visitor().remember(slot, uploads, written)
    tab.keep(slot, record)
    return unkept


def _list(shelf: Shelf, unkept: set[str]) -> None:
    if shelf.problem:
        row = Row("problem", "", shelf.problem, [receiving.DISMISS], is_problem=True)
        receiving.listing("problem", [row], {"dismiss": lambda _: setattr(shelf, "problem", None)})
    uploads = [*shelf.uploads.values()]
    if not uploads:
        return
    if gone := sum(upload.is_gone for upload in uploads):
        lead = f"{_count(gone, 'file')} could not be restored."
        notice(lead, "Nothing below uses what is gone. Upload it again, or remove it.", "doubt")

    def listed() -> list[Row]:
        rows = [row for upload in uploads for row in _rows(upload, upload.name in unkept)]
        return sorted(rows, key=lambda row: not row.is_problem)

    rows = visitor().remember(f"{_slot()}.rows", uploads, listed)
    receiving.listing("files", rows, {"correct": correct_file, "remove": shelf.remove})
    with st.container(horizontal=True, vertical_alignment="center"):
        summary = _summary(shelf.read, "scene" if shelf.as_scenes else "shape")
        st.markdown(f"{_count(len(uploads), 'file')} loaded: {summary}", width="content")
        st.button("Remove all", on_click=partial(shelf.remove, *shelf.uploads), type="tertiary")


def _rows(upload: Upload, is_unkept: bool) -> Iterator[Row]:
    name, read = upload.name, list(upload.read or ())
    remove = ("remove", "×", f"Remove {name}")
    if upload.is_gone:
        note = "is gone: this tab could not keep its outlines."
        yield Row(name, name, note, [remove], is_problem=True)
        return
    has_outlines = not all(isinstance(each, Skipped) for each in read)
    note = " Only outlines were kept: the file is gone." * (has_outlines and upload.data is None)
    note += " Too large for this tab to keep: a reload will lose it." if is_unkept else ""
    if [*map(name_of, read)] == [name]:
        row = _row(read[0], can_correct=is_picture(upload.data or b""))
        yield Row(name, name, row.note + note, [*row.actions, remove], row.is_problem)
        return
    yield Row(name, name, _summary(read, "shape") + note, [remove])
    for each in islice((each for each in read if isinstance(each, Skipped)), MOST_SKIPPED):
        yield _row(each, can_correct=upload.data is not None)


def _row(read: Read, *, can_correct: bool) -> Row:
    name = name_of(read)
    actions = [("correct", "Correct", f"Correct {name}")] if can_correct else []
    if isinstance(read, Skipped):
        return Row(name, name, f"is skipped: {read.reason}", actions, is_problem=True)
    doubt = read.shape.doubt if isinstance(read, Item) else read.doubt
    return Row(name, name, f"may be read wrongly: {doubt}" if doubt else "", actions)


def _summary(read: list[Read], noun: str) -> str:
    skipped = sum(isinstance(each, Skipped) for each in read)
    return _count(len(read) - skipped, noun) + (f", {skipped:,} skipped." if skipped else ".")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
