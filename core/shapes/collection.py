"""Many labelled shapes, from a folder, a ZIP or a list."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, starmap
from posixpath import basename, dirname
from typing import Any, TypeAlias

from core.blocks import pool_of, run_blocks
from core.errors import ShapeError
from core.limits import OBJECTS
from core.progress import Progress, stage, unwatched
from core.shapes.corrections import UNCORRECTED, Corrections
from core.shapes.entries import Entry, entries_of
from core.shapes.files import file_name, naming
from core.shapes.labelling import Place, labels_of
from core.shapes.rings import ring
from core.shapes.saved import Described, is_saved, read_saved
from core.shapes.shape import Shape, Source, load_objects
from core.shapes.sources import Contents, read_source

THREADS = 2  # Each holds one decoded picture, so this bounds the memory too.


@dataclass(frozen=True)
class Skipped:
    """A file, or an object in one, that gave no shape; and why."""

    file: str
    reason: str


@dataclass(frozen=True)
class Doubted:
    """A shape whose outline may be wrong, and why."""

    file: str
    doubt: str


@dataclass(frozen=True, eq=False)
class Item:
    """A shape that has been read, but not yet labelled. That depends on the other items.

    The first item of an annotation file names the pictures that it ``annotates`` and came without.
    """

    file: str
    shape: Shape
    place: Place
    annotates: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Collection:
    """``files``, ``labels`` and ``shapes`` in step. A shape's name is its file's.

    Where a file gives several shapes, each name ends in its object's number: ``cells.tif#3``.
    A saved index also brings the shapes as a method has ``described`` them.
    """

    files: tuple[str, ...]
    labels: tuple[str, ...]
    shapes: tuple[Shape, ...]
    skipped: tuple[Skipped, ...] = ()
    described: Described | None = field(default=None, repr=False)

    @property
    def doubts(self) -> tuple[Doubted, ...]:
        """The shapes whose outlines are in doubt."""
        pairs = zip(self.files, self.shapes, strict=True)
        return tuple(Doubted(file, shape.doubt) for file, shape in pairs if shape.doubt)

    def filled(self) -> "Collection":
        """This collection, unless it has no shape to work with."""
        if self.shapes:
            return self
        if not self.skipped:
            raise ShapeError("The collection holds no files.")
        first = self.skipped[0]
        raise ShapeError(f"The collection holds no usable shape; {first.file}: {first.reason}")

    def select(self, numbers: Iterable[int]) -> "Collection":
        """The shapes of these numbers, in this order."""
        kept = list(numbers)
        return Collection(
            tuple(self.files[k] for k in kept),
            tuple(self.labels[k] for k in kept),
            tuple(self.shapes[k] for k in kept),
            self.skipped,
        )


Sources: TypeAlias = Source | Collection | Mapping[str, Any] | Iterable[Source | Collection]
"""A folder, a ZIP, a saved index, a collection or one shape; or several of these, named or not."""


def load_collection(
    source: Sources,
    corrections: Corrections = UNCORRECTED,
    *,
    each_object: bool = False,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> Collection:
    """Load and label every shape. Items keep their order; a folder or ZIP is read by name.

    A picture gives one shape, or with ``each_object`` all; a file that states objects gives all.
    A bad file is listed as skipped, so the collection may be empty. An ``executor`` must run in
    this process.
    """
    if isinstance(source, Collection):
        return source
    if is_saved(source):
        with naming(file_name(source)):
            return _saved(source)
    return collect(
        read_items(
            source, corrections, each_object=each_object, executor=executor, progress=progress
        )
    )


def read_items(
    source: Sources,
    corrections: Corrections = UNCORRECTED,
    *,
    each_object: bool = False,
    prefixed: bool = False,
    executor: Executor | None = None,
    progress: Progress = unwatched,
) -> tuple[Item | Skipped, ...]:
    """The first half of ``load_collection``. The items of several calls can be collected as one.

    With ``prefixed``, a lone folder or ZIP is named and treated as if it were one of several.
    """
    entries = entries_of(source, _members, prefixed=prefixed)
    load = partial(_load, corrections=corrections, each_object=each_object)
    outcomes: dict[int, list[Item | Skipped]] = {}
    with pool_of(executor, THREADS) as pool:

        def read(numbers: list[int], progress: Progress) -> None:
            count, blocks = sum(map(len, outcomes.values())), [(entries[k],) for k in numbers]
            done = run_blocks(load, blocks, len(blocks), pool, progress)
            for number, outcome in zip(numbers, done, strict=True):
                outcomes[number] = outcome
                OBJECTS.check(count := count + len(outcome))

        # Annotations go first, since a picture that has them need not be read.
        first = [k for k, entry in enumerate(entries) if entry.file.lower().endswith(".json")]
        share = len(first) / max(len(entries), 1)
        read(first, stage(progress, 0, share))
        spared = _annotated([e.file for e in entries], chain(*outcomes.values()))
        rest = [k for k, e in enumerate(entries) if k not in outcomes and e.file not in spared]
        read(rest, stage(progress, share, 1))
    progress(1)
    met = set(map(basename, spared))
    return tuple(
        replace(item, annotates=tuple(name for name in item.annotates if name not in met))
        if isinstance(item, Item)
        else item
        for k in sorted(outcomes)
        for item in outcomes[k]
    )


def collect(read: Iterable[Item | Skipped]) -> Collection:
    """Label the items, and make a collection of them."""
    read = list(read)
    spared = _annotated([item.file for item in read], read)
    read = [item for item in read if item.file not in spared]
    items = [item for item in read if isinstance(item, Item)]
    return Collection(
        tuple(item.file for item in items),
        tuple(labels_of([item.place for item in items], [item.shape.label for item in items])),
        tuple(item.shape for item in items),
        tuple(item for item in read if isinstance(item, Skipped)),
    )


def source_of(source: Sources, file: str) -> Source:
    """What the shape or the skipped file of this name was read from."""
    entries = {entry.file: entry for entry in entries_of(source, _members)}
    if entry := entries.get(file) or entries.get(file_of(file)):
        return entry.fetch()
    raise ShapeError(f"{file} is not in the collection.")


def file_of(name: str) -> str:
    """A shape's name without its object's number."""
    return re.sub(r"#\d+$", "", name)


def _saved(source: Any) -> Collection:
    shapes, labels, skipped, described = read_saved(source)
    files, faults = tuple(shape.name for shape in shapes), tuple(starmap(Skipped, skipped))
    return Collection(files, tuple(labels), tuple(shapes), faults, described)


def _members(item: object) -> list[Entry] | None:
    """The shapes of a collection or an index among other sources. They keep their labels."""
    fetch: Callable[..., Shape] = replace
    if is_saved(item):
        item, fetch = _saved(item), _checked
    if not isinstance(item, Collection):
        return None
    rows = zip(item.files, item.labels, item.shapes, strict=True)
    return [Entry(file, Place(file), partial(fetch, s, label=label)) for file, label, s in rows]


def _checked(shape: Shape, label: str) -> Shape:
    """An uploaded index may hold anything."""
    return Shape(shape.name, ring(shape.outline), None, shape.doubt, label).capped(
        shape.max_primitives
    )


def _load(entry: Entry, *, corrections: Corrections, each_object: bool) -> list[Item | Skipped]:
    try:
        source = entry.fetch()
        source = source if isinstance(source, Shape | Contents) else read_source(source)
        contents = source if isinstance(source, Contents) else Contents()
        reading = load_objects(source, corrections, name="")
        shapes: Sequence[Shape] = [reading.shape]
    except ShapeError as error:
        return [Skipped(entry.file, str(error))]
    is_chosen = corrections.object is not None or corrections.points_at_object
    if each_object or (contents.stated and not is_chosen):
        shapes = reading.distinct
    place = entry.place._replace(is_numbered=bool(contents.stated and contents.picture))
    names = [entry.file] if len(shapes) == 1 else [f"{entry.file}#{k}" for k in range(len(shapes))]
    items = [Item(n, replace(s, name=n), place) for n, s in zip(names, shapes, strict=True)]
    items[0] = replace(items[0], annotates=contents.annotates)
    return [*items, *(Skipped(entry.file, fault) for fault in contents.faults)]


def _annotated(files: Sequence[str], read: Iterable[Item | Skipped]) -> set[str]:
    """The files that annotations name: the one beside the annotations, or else any so named."""
    by_name = defaultdict(list)
    for file in files:
        by_name[basename(file)].append(file)
    found: set[str] = set()
    for item in read:
        for name in item.annotates if isinstance(item, Item) else ():
            beside = [file for file in by_name[name] if dirname(file) == dirname(item.file)]
            found.update(beside or by_name[name])
    return found
