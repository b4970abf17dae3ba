"""The files that a visitor has loaded on one page, and the corrections made to them."""

import re
from dataclasses import dataclass, field, replace

from core import ShapeError, limits
from core.shapes.collection import Item, Skipped
from core.shapes.corrections import Corrections
from core.shapes.entries import Entry, entries_of
from core.shapes.scene import Scene
from webapp.parts import jobs
from webapp.parts.batches import Read, Upload, name_of, read_uploads
from webapp.parts.editing import Editing
from webapp.parts.reading import Found

_NUMBERED = re.compile(r"(.*)#(\d+)")


@dataclass
class Shelf:
    """Callbacks only add and remove ``uploads``, or set ``wanted``; ``settle`` does the reading."""

    as_scenes: bool
    uploads: dict[str, Upload] = field(default_factory=dict)
    problem: str | None = None
    is_linked: bool = False
    """Whether a link asked for its sender's files here, and none has been added since."""
    wanted: str | None = None
    """The file that the visitor has asked to correct."""
    editing: Editing | None = None
    _applied: Found | None = None
    _said: dict[str, Corrections] = field(default_factory=dict)

    @property
    def read(self) -> list[Read]:
        """What all the files gave, in order."""
        return [each for upload in self.uploads.values() for each in upload.read or ()]

    def add(self, name: str, data: bytes) -> None:
        """One more file. A second copy of one gives its picture back, and keeps its outlines."""
        new, self.is_linked = Upload.of(name, data), False
        name = self._free(name, new.checksum)
        old = self.uploads.get(name)
        self.uploads[name] = replace(old if old and not old.is_empty else new, name=name, data=data)

    def lose(self, name: str) -> None:
        """List a file that the visitor chose, but that never arrived."""
        name, reason = self._free(name, None), "It is over the size limit, or its upload failed."
        self.uploads[name] = Upload(name, 0).holding([Skipped(name, reason)])

    def remove(self, *names: str) -> None:
        """Forget files, with their corrections."""
        for name in names:
            for each in self.uploads.pop(name).read or ():
                self._said.pop(name_of(each), None)
        self.editing = self.problem = None

    def entry(self, file: str) -> Entry | None:
        """Where a shape, a scene or a skipped file came from, unless that is gone."""
        upload = self._upload_of(file)
        if not upload or upload.data is None:
            return None
        entries = {e.file: e for e in entries_of({upload.name: upload.data}, prefixed=True)}
        return entries.get(file) or entries.get(file.rpartition("#")[0])

    def settle(self) -> None:
        """Read new files, open the one to be corrected, and take in what was said about it."""
        try:
            self._read_new()
            if self.wanted:
                self._open(self.wanted)
        except ShapeError as error:
            self.problem = str(error)
        self.wanted = None
        if editing := self.editing:
            editing.settle()
            if editing.found is not self._applied and editing.found.result:
                self._apply(editing.found)

    def _free(self, name: str, checksum: int | None) -> str:
        """A name that no other file has. Two folders may hold files of one name."""
        while (old := self.uploads.get(name)) and old.checksum != checksum and not old.is_empty:
            name = f"./{name}"
        return name

    def _read_new(self) -> None:
        new = {n: u.data for n, u in self.uploads.items() if u.read is None and u.data is not None}
        if not new:
            return
        try:
            (limits.SCENES if self.as_scenes else limits.FILES).check(len(self.uploads))
            limits.UNPACKED.check(sum(len(upload.data or b"") for upload in self.uploads.values()))
            read = jobs.run("Reading the files", read_uploads, new, self.as_scenes)
            limits.FILES.check(len(self.read) + sum(len(upload.read or ()) for upload in read))
        except ShapeError as error:
            self.remove(*new)
            raise ShapeError(f"{error} Your last upload was not added.") from error
        for each in read:
            old = self.uploads[each.name]
            self.uploads[each.name] = replace(old, read=each.read, record=each.record)
        self.problem = None

    def _open(self, file: str) -> None:
        self.editing = self.problem = None
        if not (entry := self.entry(file)) or not isinstance(data := entry.fetch(), bytes):
            raise ShapeError(f"The picture of {file} is gone. Upload it again to correct it.")
        numbered = _NUMBERED.fullmatch(file) if file != entry.file else None
        said = self._said.get(file) or Corrections(int(numbered[2]) if numbered else None)
        editing = Editing.of(file, data, said, as_scene=self.as_scenes)
        if not editing.found.large:
            raise ShapeError(f"{file} lists its points, so there is no picture to correct it on.")
        self.editing, self._applied = editing, editing.found

    def _apply(self, found: Found) -> None:
        upload, entry, result = self._upload_of(found.name), self.entry(found.name), found.result
        assert upload and entry and result
        read = list(upload.read or ())
        number = [*map(name_of, read)].index(found.name)
        if isinstance(result, Scene):
            read[number] = result
        elif isinstance(old := read[number], Item):
            read[number] = replace(old, shape=result)
        else:
            read[number] = Item(found.name, result, entry.place)
        if (changed := upload.holding(read)).record != upload.record:
            self.uploads[upload.name] = changed
        self._applied, self._said[found.name] = found, found.corrections

    def _upload_of(self, file: str) -> Upload | None:
        holders = (u for u in self.uploads.values() if file in map(name_of, u.read or ()))
        return next(holders, None)
