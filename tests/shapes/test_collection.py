"""Folders, ZIPs and lists of shapes."""

import io
import json
import zipfile
from pathlib import PureWindowsPath

import cv2
import numpy as np
import pytest

from core.errors import ShapeError
from core.shapes.collection import collect, load_collection, read_items, source_of
from core.shapes.labelling import label_of
from core.shapes.named import apart, named_sources
from core.shapes.shape import load_shape
from tests.shapes.pictures import ELL, filled, saved

PNG = saved(filled(ELL * 10 + 5, 60, 60))
TEXT = json.dumps(ELL.tolist()).encode()
FILES = {
    "key-2.png": PNG,
    "key-1.json": TEXT,
    "tools/saws/a.PNG": PNG,
    "notes.txt": b"Not a shape",
    ".DS_Store": b"\0",
    ".git/x.png": PNG,
    "tools/Thumbs.db": b"\0",
    "__MACOSX/._key-2.png": b"\0",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


WRAPPED = {"set/": b"", "__MACOSX/set/._a": b"\0"} | {f"set/{n}": data for n, data in FILES.items()}
WAYS = {
    "folder": lambda folder: written(folder, FILES),
    "bytes": lambda _: zipped(FILES),
    "path": lambda folder: str(written(folder, {"a.zip": zipped(FILES)}) / "a.zip"),
    "macOS": lambda _: zipped(WRAPPED),
    "PowerShell": lambda _: zipped({n.replace("/", "\\"): data for n, data in WRAPPED.items()}),
    "upload": lambda _: {"a.zip": zipped(FILES)},
}


@pytest.mark.parametrize("way", WAYS)
def test_folders_and_zips_read_alike(tmp_path, way):
    collection = load_collection(WAYS[way](tmp_path))
    assert collection.files == ("key-1.json", "key-2.png", "tools/saws/a.PNG")
    assert collection.labels == ("key", "key", "saws")
    assert tuple(shape.name for shape in collection.shapes) == collection.files
    (skipped,) = collection.skipped
    assert skipped.file == "notes.txt"
    assert skipped.reason.startswith("This is neither")


@pytest.mark.parametrize("raw", ["cle\u0301".encode(), "clé".encode(), "clé".encode("cp437")])
def test_names_need_not_be_ascii(raw):
    placeholder = "q" * len(raw)
    data = zipped({f"{placeholder}-1.png": PNG}).replace(placeholder.encode(), raw)
    assert load_collection(data).labels == ("clé",)
    assert load_collection(zipped({"鍵-1.png": PNG})).labels == ("鍵",)


def test_labels():
    names = ["device0-1.png", "car_07.csv", "leaf (2).jpg", "fish3.png", "a-1-2.png", "12.png"]
    assert [label_of(name) for name in names] == ["device0", "car", "leaf", "fish", "a-1", "12"]


def test_lists_and_mappings_keep_their_order(tmp_path):
    written(tmp_path, {"b/x.png": PNG, "a/x.png": PNG})
    items = [tmp_path / "b/x.png", tmp_path / "a/x.png", ELL, load_shape(ELL, name="ell-1")]
    assert load_collection(items).labels == ("b", "a", "2", "ell")
    mixed = load_collection({"z.png": PNG, "more.zip": zipped({"key-1.png": PNG})})
    assert (mixed.files, mixed.labels) == (("z.png", "more.zip/key-1.png"), ("z", "key"))


def ways_to_give(tmp_path, files):
    """One tree of files as a folder, a ZIP, its subfolders, their ZIPs, its files and a mapping."""
    root, tops = written(tmp_path / "set", files), sorted({name.split("/")[0] for name in files})
    yield root
    yield zipped(files)
    yield zipped({f"set/{name}": data for name, data in files.items()})
    yield [root / top for top in tops]
    yield [root / name for name in sorted(files)]
    yield dict(sorted(files.items()))
    yield {
        f"{k}.zip": zipped({name: data for name, data in files.items() if name.startswith(top)})
        for k, top in enumerate(tops)
    }


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("cats/1.png cats/2.png ducks/1.png ducks/2.png", "cats cats ducks ducks"),
        ("cats/cat-1.png ducks/duck-1.png", "cats ducks"),
        ("cats/felix.png cats/tom.png ducks/donald.png", "cats cats ducks"),
        ("README.txt images/apple-1.png images/bat-1.png", "apple bat"),
        ("apple/DSC_2.png apple/IMG_0001.png bat/IMG_0011.png", "apple apple bat"),
        ("train/blob-1.png train/ell-1.png", "blob ell"),
        ("train/blob-1.png", "blob"),
        ("test/ell-2.png train/blob-1.png train/ell-1.png", "ell blob ell"),
        ("test/cats/1.png train/cats/1.png train/ducks/1.png", "cats cats ducks"),
        ("cats/cut/1.png ducks/cut/1.png", "cats ducks"),
        ("car/1.png train/1.png", "car train"),
    ],
)
def test_labels_do_not_depend_on_how_the_files_come(tmp_path, names, labels):
    files = {name: PNG if name.endswith("png") else b"Read me" for name in names.split()}
    for source in ways_to_give(tmp_path, files):
        assert load_collection(source).labels == tuple(labels.split())


@pytest.mark.parametrize(
    ("first", "second", "labels"),
    [
        ("1.png", "1.png", "a b"),
        ("IMG_1.png DSC_1.png", "IMG_2.png", "a a b"),
        ("ant-1.png bee-1.png", "bee-2.png", "ant bee bee"),
        ("may/ant-1.png may/bee-1.png", "june/ant-2.png", "ant bee ant"),
    ],
)
def test_a_zips_name_is_a_label_unless_its_files_name_their_classes(first, second, labels):
    packed = (zipped(dict.fromkeys(names.split(), PNG)) for names in (first, second))
    uploads = dict(zip(("a.zip", "b.zip"), packed, strict=True))
    one_by_one = [item for name, data in uploads.items() for item in read_items({name: data})]
    assert load_collection(uploads).labels == collect(one_by_one).labels == tuple(labels.split())


def test_groups_and_collections_are_members_too():
    assert load_collection({"cats": [PNG, PNG], "ducks": [ELL]}).labels == ("cats", "cats", "ducks")
    known = load_collection({"cats/1.png": PNG, "ducks/1.png": PNG})
    assert load_collection([known.select([1]), known]).labels == ("ducks", "cats", "ducks")


@pytest.mark.parametrize(("word", "code"), [("表示", "cp932"), ("許可", "big5"), ("ソ", "cp932")])
def test_a_second_byte_is_no_backslash(word, code):
    raw = word.encode(code)
    assert b"\\" in raw
    mark = "q" * len(raw)
    for names in ([f"{mark}-1.png", f"{mark}-2.png"], [f"{mark}/1.png", f"{mark}/{mark}x.png"]):
        data = zipped(dict.fromkeys([*names, "z/1.png"], PNG)).replace(mark.encode(), raw)
        assert sorted(load_collection(data).labels) == ["z", *[raw.decode("cp437")] * 2]


def test_a_damaged_zip_beside_a_good_one_is_skipped():
    found = load_collection({"a.zip": zipped(FILES)[:-40], "b.zip": zipped({"key-1.png": PNG})})
    assert (found.files, found.labels) == (("b.zip/key-1.png",), ("key",))
    assert [(s.file, s.reason) for s in found.skipped] == [
        ("a.zip", "The ZIP is damaged or cut short.")
    ]


def labelme(picture, *labels):
    shapes = [{"label": label, "points": ELL.tolist()} for label in labels]
    return json.dumps({"version": "5.4.1", "imagePath": picture, "shapes": shapes}).encode()


def test_annotations_give_their_objects_in_place_of_their_pictures():
    files = {"a/1.json": labelme("1.png", "nut", "bolt"), "a/1.png": PNG, "b/1.png": PNG}
    found = load_collection(zipped(files))
    assert found.files == ("a/1.json#0", "a/1.json#1", "b/1.png")
    assert (found.labels, found.skipped) == (("nut", "bolt", "b"), ())
    one_by_one = [item for name, data in files.items() for item in read_items({name: data})]
    assert collect(one_by_one).files == found.files
    assert source_of(zipped(files), "a/1.json#1") == files["a/1.json"]


def test_label_images_give_their_numbers_unless_they_are_sorted_into_folders():
    mask = np.zeros((40, 90), np.uint8)
    mask[5:35, 5:35], mask[5:25, 50:70] = 1, 2
    assert load_collection({"masks/1.png": mask, "masks/2.png": mask}).labels == tuple("1212")
    assert load_collection({"a/1.png": mask, "b/1.png": mask}).labels == tuple("aabb")


def test_a_picture_gives_one_object_or_each():
    two = np.hstack([filled(ELL * 10 + 5, 60, 60), filled(ELL * 7 + 5, 60, 60)])
    assert load_collection({"two": two}).files == ("two",)
    assert load_collection({"two": two}, each_object=True).files == ("two#0", "two#1")


def test_doubts_are_listed():
    pieces = [ELL.ravel().tolist(), (ELL + 9).ravel().tolist()]
    found = load_collection([PNG, json.dumps({"annotations": [{"segmentation": pieces}]}).encode()])
    assert [each.file for each in found.doubts] == ["1#0", "1#1"]


def test_one_source_is_told_from_several():
    contours, _ = cv2.findContours(
        np.eye(9, dtype=np.uint8) * (np.arange(9) != 7).view(np.uint8), 0, 1
    )
    for one in ("a.png", PNG, ELL, ELL.tolist(), list(ELL), ELL[:, None].tolist(), load_shape(ELL)):
        assert len(named_sources(one)) == 1
    for two in ([ELL, ELL], [ELL.tolist()] * 2, iter("ab"), {1: ELL, 2: PNG}, contours):
        assert len(named_sources(two)) == 2


def test_paths_may_lie_on_different_drives():
    paths = [PureWindowsPath("C:/cats/1.png"), PureWindowsPath("D:/ducks/1.png")]
    assert apart(paths) == ["C:/cats/1.png", "D:/ducks/1.png"]


def test_linked_folders_are_read_once(tmp_path):
    written(tmp_path, {"a/x.png": PNG})
    (tmp_path / "a/again").symlink_to(tmp_path)
    assert load_collection(tmp_path).files == ("a/x.png",)


def test_a_damaged_member_is_skipped():
    data = zipped({"a.json": TEXT, "b.png": PNG}, zipfile.ZIP_STORED).replace(TEXT, TEXT[::-1])
    collection = load_collection(data)
    assert (collection.files, collection.skipped[0].file) == (("b.png",), "a.json")


def test_a_bad_source_is_an_error(tmp_path):
    with pytest.raises(ShapeError, match=r"^gone: There is no such"):
        load_collection(tmp_path / "gone")
    with pytest.raises(ShapeError, match=r"^a\.zip: The ZIP is damaged"):
        load_collection({"a.zip": zipped(FILES)[:-40]})


@pytest.mark.parametrize(
    ("limit", "way"), [("FILES", "folder"), ("FILES", "bytes"), ("UNPACKED", "upload")]
)
def test_limits_are_checked_before_anything_is_loaded(tmp_path, monkeypatch, limit, way):
    monkeypatch.setenv(f"SHAPESTRINGS_MAX_{limit}", "3")
    shares = []
    with pytest.raises(ShapeError, match="over the limit of 3"):
        load_collection(WAYS[way](tmp_path), progress=shares.append)
    assert not shares


def test_the_objects_of_all_files_count_towards_the_limit(monkeypatch):
    monkeypatch.setenv("SHAPESTRINGS_MAX_FILES", "3")
    with pytest.raises(ShapeError, match="4 objects is over the limit of 3"):
        load_collection([labelme("a.png", "nut", "bolt")] * 2)


def test_progress_rises_to_one_and_may_cancel():
    shares = []
    load_collection([PNG] * 5, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1

    def cancel(share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        load_collection([PNG] * 500, progress=cancel)
