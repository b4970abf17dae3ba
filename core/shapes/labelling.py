"""The one rule that gives a collection's shapes their labels, however the files came."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from core.shapes.named import shared_depth

CONTAINERS = re.compile(
    r"train(ing)?|test(ing)?|val(id(ation)?)?|images?|masks?|annotations?", re.I
)
CAMERAS = re.compile(r"(img|_?dsc\w?|pxl|image|photo|picture|scan|screenshot|frame)(\W|_|$)", re.I)


class Place(NamedTuple):
    """Where a shape was found.

    ``path`` leads to its file within the folder or ZIP that was given as ``package``, or from the
    collection itself if that is empty. A ZIP that holds all in one folder counts as that folder;
    any other ``is_bare``. A label image ``is_numbered``.
    """

    path: str
    package: str = ""
    is_bare: bool = False
    is_numbered: bool = False


def labels_of(places: Sequence[Place], stated: Sequence[str | None]) -> list[str]:
    """Each shape's label: the first there is of these four.

    1. The name that its file states for it.
    2. Its innermost folder that sets shapes apart.
    3. Its number in a label image.
    4. Its file's name, without one trailing number.

    >>> labels_of([Place("1.png", "cats"), Place("1.png", "ducks")], [None, None])
    ['cats', 'ducks']
    >>> labels_of([Place("images/apple-1.png"), Place("images/bat-1.png")], [None, None])
    ['apple', 'bat']
    """
    by_name = _packages_are_batches(places)
    paths = [PurePosixPath("" if by_name else place.package, place.path) for place in places]
    folders = _telling([path.parent.parts for path in paths])
    return [
        (None if place.is_numbered else said) or folder or said or label_of(place.path)
        for place, said, folder in zip(places, stated, folders, strict=True)
    ]


def label_of(file: str) -> str:
    """A file's name without one trailing number and its separator.

    >>> [label_of(file) for file in ("bird-12.png", "device0-1.png", "7.png")]
    ['bird', 'device0', '7']
    """
    stem = PurePosixPath(file).stem
    return re.sub(r"[-_. ]?(?<!\d)\d+$| \(\d+\)$", "", stem) or stem


def _telling(folders: Sequence[tuple[str, ...]]) -> list[str]:
    """The innermost of each list of folders, leaving out those that say nothing about classes.

    These are the ones that all share, and a level that holds only the likes of train and test.
    """
    shared = shared_depth(folders)
    folders = [each[shared:] for each in folders]
    while True:
        inner = [each[-1] if each else "" for each in folders]
        names = set(inner)
        if not any(names) or not (len(names) == 1 or all(map(CONTAINERS.fullmatch, names - {""}))):
            return inner
        folders = [each[:-1] for each in folders]


def _packages_are_batches(places: Sequence[Place]) -> bool:
    """Whether the folders and ZIPs that were given hold files that name their own classes.

    So it is with batch1 and batch2 if each holds apple-1.png and bat-1.png; not with cats and
    ducks, if each holds 1.png or IMG_0001.jpg.
    """
    classes: defaultdict[str, set[str | None]] = defaultdict(set)
    for place in places:
        if "/" not in place.path:
            classes[place.package].add(_class_named(place.path))
    packed = [names for package, names in classes.items() if package]
    if len(set().union(*classes.values())) < 2 or any(None in names for names in packed):
        return False
    return any(len(names) > 1 for names in packed) or any(place.is_bare for place in places)


def _class_named(file: str) -> str | None:
    """The word in a name such as apple-1.png, unless it is only a camera's."""
    word = label_of(file)
    is_counted = word != PurePosixPath(file).stem and any(map(str.isalpha, word))
    return word if is_counted and not CAMERAS.match(word) else None
