"""One shape saved in every way gives one outline; bad and oversized files are refused."""

import struct
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

from core.errors import ShapeError
from core.geometry import overlap
from core.shapes.picture import is_picture, read_picture
from core.shapes.shape import load_shape
from tests.shapes.pictures import ELL, filled, saved

OUTLINE = ELL * 20 + [20.5, 10.5]
GREY = filled(OUTLINE, 160, 130)
IMAGE = Image.fromarray(GREY)
WINDOWS = bytes.fromhex("000000 800000 008000 808000 000080 800080 008080 808080 c0c0c0")
UNDO_TURN = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def turned(image, orientation, kind):
    exif = Image.Exif()
    exif[274] = orientation
    return saved(image.transpose(UNDO_TURN[orientation]), kind, exif=exif.tobytes())


def heic(orientation):
    pillow_heif.register_heif_opener()
    return turned(IMAGE.convert("RGB"), orientation, "HEIF")


def on_transparency(tone, alpha=GREY):
    return np.dstack([np.full((*alpha.shape, 3), tone, np.uint8), alpha])


def paletted(indices, palette):
    image = Image.fromarray(indices.astype(np.uint8))
    image.putpalette(palette)
    return image


def animation(kind):
    return saved(IMAGE, kind, save_all=True, append_images=[IMAGE.rotate(70)])


def with_xmp():
    remarks = PngImagePlugin.PngInfo()
    remarks.add_itxt("XML:com.adobe.xmp", "<rdf:li/>" * 150_000, zip=True)
    return saved(IMAGE, pnginfo=remarks)


BAD_EXIF = (b"Exif\0\0not TIFF at all", b"Exif\0\0II*\0\x08\0\0\0\xff\xff\x12", b"Exif\0\0MM")
WAYS = {
    **{
        f"bad EXIF {k} {n}": lambda k=k, exif=exif: saved(IMAGE, k, exif=exif)
        for k in ("JPEG", "PNG", "WEBP")
        for n, exif in enumerate(BAD_EXIF)
    },
    "no end marker": lambda: turned(IMAGE, 6, "JPEG")[:-2],
    "no end marker, progressive": lambda: saved(IMAGE, "JPEG", progressive=True)[:-2],
    "much XMP": with_xmp,
    "Windows' palette": lambda: saved(paletted(8 - 8 * (GREY > 127), WINDOWS), "BMP"),
    **{
        k: lambda k=k: saved(IMAGE, k) for k in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
    },
    **{f"EXIF {n}": lambda n=n: turned(IMAGE, n, "JPEG") for n in UNDO_TURN},
    **{f"turned {k}": lambda k=k: turned(IMAGE, 6, k) for k in ("PNG", "TIFF", "WEBP")},
    **{f"frames {k}": lambda k=k: animation(k) for k in ("GIF", "PNG", "TIFF", "WEBP")},
    **{f"CMYK {k}": lambda k=k: saved(IMAGE.convert("CMYK"), k) for k in ("JPEG", "TIFF")},
    **{
        f"16-bit {k}": lambda k=k: saved(GREY.astype(np.uint16) * 200 + 3000, k)
        for k in ("PNG", "TIFF", "PPM")
    },
    "HEIC": lambda: heic(6),
    "PBM": lambda: saved(GREY > 127, "PPM"),
    "text PGM": lambda: b"P2\n# note\n160 130 255\n" + " ".join(map(str, GREY.ravel())).encode(),
    "10 bits in 16": lambda: saved(GREY.astype(np.uint16) * 4),
    "16-bit clear": lambda: saved((GREY > 127) * np.uint16(9), transparency=0),
    "float TIFF": lambda: saved(np.float32(GREY / 255), "TIFF"),
    "palette": lambda: saved(paletted(GREY > 127, [0, 130, 0, 255, 0, 0])),
    "clear palette": lambda: saved(paletted(GREY > 127, [0] * 6), transparency=0),
    "black on clear black": lambda: saved(on_transparency(0)),
    "white on clear white": lambda: saved(on_transparency(255)),
    "faint on clear": lambda: saved(on_transparency(90, GREY // 4)),
    "grey and alpha": lambda: saved(on_transparency(0)[..., 2:]),
    "opaque RGBA": lambda: saved(IMAGE.convert("RGBA")),
    "bool array": lambda: GREY > 127,
    "0 and 1": lambda: (GREY > 127).astype(np.uint8),
    "int64 array": lambda: GREY.astype(np.int64),
    "uint16 RGB array": lambda: np.dstack([GREY.astype(np.uint16) * 257] * 3),
    "float RGBA array": lambda: on_transparency(0) / 255,
    "float to 255": lambda: np.float32(GREY)[..., None],
    "signed floats": lambda: GREY / 100 - 1,
    "strided array": lambda: np.asfortranarray(GREY),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_one_outline(way):
    source = WAYS[way]()
    assert read_picture(source).size == (160, 130)
    assert overlap(load_shape(source).outline, OUTLINE) > 0.97


def test_a_turned_photo_has_an_upright_preview():
    pixels = read_picture(turned(IMAGE, 6, "JPEG")).pixels
    assert abs(pixels[..., 0] - GREY.astype(float)).mean() < 2


@pytest.mark.parametrize("tone", [0, 255])
def test_transparency_shows_a_contrasting_ground(tone):
    pixels = read_picture(on_transparency(tone)).pixels
    assert (pixels[0, 0, 0], pixels[50, 30, 0]) == (255 - tone, tone)


def test_the_palette_decides_what_is_seen():
    indices = np.zeros((60, 120))
    indices[10:50, 10:50], indices[20:40, 70:110] = 1, 2
    left, right = ([255] * 3 + tones for tones in ([0] * 3 + [255] * 3, [255] * 3 + [0] * 3))
    assert load_shape(saved(paletted(indices, left))).outline[:, 0].max() < 50
    assert load_shape(saved(paletted(indices, right))).outline[:, 0].min() > 69


@pytest.mark.parametrize("name", ["shape.JPG", "shape.csv", "shape"])
def test_contents_count_and_extensions_do_not(tmp_path, name):
    (tmp_path / name).write_bytes(saved(IMAGE))
    assert overlap(load_shape(tmp_path / name).outline, OUTLINE) > 0.97


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_reduced_but_reports_full_size_pixels(kind):
    data = turned(Image.fromarray(filled(OUTLINE * 20, 3201, 2403, fine=1)), 6, kind)
    picture = read_picture(data)
    assert picture.size == (3201, 2403)
    assert picture.pixels.shape == (1202, 1601, 3)
    assert load_shape(data).outline.max(axis=0) == pytest.approx([2010, 2210], abs=2)


@pytest.mark.parametrize("way", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "HEIC"])
def test_a_file_cut_short_is_refused(way):
    data = WAYS[way]()
    with pytest.raises(ShapeError, match="cut short"):
        read_picture(data[: len(data) * 3 // 4])


@pytest.mark.parametrize("kind", ["ICO", "PCX", "EPS", "TGA"])
def test_other_formats_stay_closed(kind):
    assert not is_picture(saved(IMAGE, kind))
    with pytest.raises(ShapeError, match="not a picture"):
        read_picture(saved(IMAGE, kind))


@pytest.mark.parametrize("size", [(12_000, 12_000), (60_000, 60_000), (1, 100_000_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    png = saved(IMAGE)
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with pytest.raises(ShapeError, match="limit"):
        read_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_our_limit_holds_in_place_of_pillows(monkeypatch, kind):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert read_picture(saved(IMAGE, kind)).size == (160, 130)
    assert Image.MAX_IMAGE_PIXELS == 1000


def test_decoding_leaves_the_warnings_of_the_process_as_they_were():
    data = saved(IMAGE, "JPEG", exif=BAD_EXIF[1])
    with warnings.catch_warnings(record=True) as seen, ThreadPoolExecutor(4) as pool:
        warnings.simplefilter("always")
        before = list(warnings.filters)
        list(pool.map(read_picture, [data] * 40))
        assert (seen, warnings.filters) == ([], before)
        Image.Exif().load(BAD_EXIF[1])
        assert seen


@pytest.mark.parametrize("limit", ["BYTES", "PIXELS"])
def test_a_host_may_lower_the_limits(monkeypatch, limit):
    monkeypatch.setenv(f"SHAPESTRINGS_MAX_{limit}", "100")
    with pytest.raises(ShapeError, match="over the limit of 100"):
        load_shape(saved(IMAGE))


@pytest.mark.parametrize(
    "array",
    [
        np.zeros(5),
        np.zeros((0, 0)),
        np.zeros((9, 9, 5)),
        np.full((9, 9), np.nan),
        np.array([["a"]]),
    ],
)
def test_odd_arrays_are_refused(array):
    with pytest.raises(ShapeError):
        read_picture(array)
