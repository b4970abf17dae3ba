"""Files uploaded together, read into shapes or scenes and packed for the tab. Workers run this."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from core import ShapeError
from core.progress import Progress
from core.shapes.collection import Item, Skipped, read_items
from core.shapes.labelling import Place
from core.shapes.scene import Scene, load_scene
from webapp.parts import records

Read: TypeAlias = Item | Scene | Skipped


@dataclass(frozen=True, eq=False)
class Upload:
    """One uploaded file. ``data`` is None once only its outlines are left, and ``read`` is None
    before they are found, or when they are gone too. ``record`` holds them for the tab.
    """

    name: str
    checksum: int
    data: bytes | None = field(default=None, repr=False)
    read: tuple[Read, ...] | None = None
    record: str | None = None

    @classmethod
    def of(cls, name: str, data: bytes) -> "Upload":
        """A file that is still to be read."""
        return cls(name, zlib.crc32(data), data)

    @property
    def is_gone(self) -> bool:
        """Whether nothing is left of it but its name."""
        return self.data is None and self.read is None

    @property
    def is_empty(self) -> bool:
        """Whether there is neither a file nor an outline to lose."""
        return self.data is None and all(isinstance(each, Skipped) for each in self.read or ())

    def holding(self, read: Sequence[Read]) -> "Upload":
        """The same file with these shapes or scenes."""
        return replace(self, read=tuple(read), record=records.write([*map(_state, read)]))


def name_of(read: Read) -> str:
    """The name under which a page shows a shape, a scene or a skipped file."""
    return read.name if isinstance(read, Scene) else read.file


def read_uploads(files: Mapping[str, bytes], as_scenes: bool, progress: Progress) -> list[Upload]:
    """What each file gives, without its data. Shapes are read together, as one file may annotate
    another.
    """
    found: dict[str, list[Read]] = {name: [] for name in files}
    if as_scenes:
        for number, (name, data) in enumerate(files.items()):
            progress(number / len(files))
            found[name].append(_scene(name, data))
    else:
        for item in read_items(files, prefixed=True, progress=progress):
            found[_upload_of(item.file, files)].append(item)
    return [Upload(name, 0).holding(read) for name, read in found.items()]


def uploads_state(uploads: Sequence[Upload], room: int) -> list[list[Any]]:
    """Every upload's name, and the outlines of as many as fit in ``room`` characters."""
    room -= sum(2 * len(upload.name.encode(errors="replace")) + 30 for upload in uploads)
    rows = []
    for upload in uploads:
        size = len(upload.record or "") * 21 // 20  # Packing it again makes it a little longer.
        room -= size * (fits := size <= room)
        rows.append([upload.name, upload.checksum, upload.record if fits else None])
    return rows


def restore_uploads(record: str, as_scenes: bool) -> list[Upload]:
    """The uploads in a tab's record. One whose outlines cannot be read back is gone."""

    def upload(name: Any, checksum: Any, kept: Any) -> Upload:
        gone = Upload(records.text(name), int(checksum))
        try:
            read = records.read(kept or "", lambda rows: [_from(row, as_scenes) for row in rows])
        except ShapeError:
            return gone
        return replace(gone, read=tuple(read), record=kept)

    return records.read(record, lambda rows: [upload(*row) for row in rows])


def _scene(name: str, data: bytes) -> Scene | Skipped:
    try:
        return replace(load_scene(data, name=""), name=name)
    except ShapeError as error:
        return Skipped(name, str(error))


def _upload_of(file: str, files: Mapping[str, bytes]) -> str:
    """The upload that a file is, is in, or is a numbered object of."""
    cuts = [len(file), *(k for k, letter in enumerate(file) if letter in "/#")]
    return next(file[:cut] for cut in cuts if file[:cut] in files)


def _state(read: Read) -> dict[str, Any]:
    if isinstance(read, Skipped):
        return {"skipped": read.file, "reason": read.reason}
    if isinstance(read, Scene):
        return records.scene_state(read)
    return records.shape_state(read.shape) | {"place": read.place, "annotates": read.annotates}


def _from(state: Any, as_scene: bool) -> Read:
    if "skipped" in state:
        return Skipped(records.text(state["skipped"]), records.text(state["reason"]))
    if as_scene:
        return records.scene_from(state)
    shape, (path, package, is_bare, is_numbered) = records.shape_from(state), state["place"]
    place = Place(records.text(path), records.text(package), bool(is_bare), bool(is_numbered))
    return Item(shape.name, shape, place, tuple(map(records.text, state["annotates"])))
