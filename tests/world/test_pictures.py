import io
import struct
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from campaigns import limits
from campaigns.models import Picture, Rendition, SiteSettings
from campaigns.pictures import decoding, scaling
from campaigns.pictures.converting import convert
from campaigns.refusal import Refusal
from tests.api.calling import Bot
from tests.pages import client_for, typed, words
from tests.pictures import encoded, hang, upload
from tests.world.moves import add

RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves():
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (32, 0, 64, 32))
    return image


def turned(kind):
    exif = Image.Exif()
    exif[274], exif[271] = 6, "Secretcam"
    return encoded(halves(), kind, exif=exif.tobytes())


def shown(data, size="large"):
    return Image.open(io.BytesIO(convert(data).by_size[size]))


def is_near(pixel, colour):
    return pixel == pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
def test_a_picture_is_turned_upright_and_loses_its_metadata(kind):
    heic = Path(__file__).with_name("turned.heic")
    data = heic.read_bytes() if kind == "HEIC" else turned(kind)
    assert b"Secretcam" in data
    image = shown(data)
    assert image.size == (32, 64)
    assert is_near(image.getpixel((16, 8)), RED)
    assert is_near(image.getpixel((16, 56)), BLUE)
    assert not any(b"Secretcam" in one or b"Exif" in one for one in convert(data).by_size.values())


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_way_of_holding_a_camera_is_undone(orientation):
    image, exif = halves().convert("RGBA"), Image.Exif()
    image.paste((0, 0, 0, 0), (0, 0, 16, 16))
    exif[274] = orientation
    data = encoded(image, exif=exif.tobytes())
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert shown(data).getchannel("A").tobytes() == upright.getchannel("A").tobytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Its Pillow hides these libraries.")
@pytest.mark.parametrize("kind", ["WEBP", "AVIF"])
def test_a_large_one_is_shrunk_as_it_is_read(kind, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_PIXELS_WHOLE", 0)
    image = decoding.decode(turned(kind), 16)
    assert (image.size, image.orientation) == ((16, 8), 6)
    assert is_near(image.strip(0, 8).getpixel((2, 4)), (*RED, 255))


@pytest.mark.parametrize("kind", ["WEBP", "AVIF"])
def test_with_no_library_to_shrink_it_only_a_large_one_is_refused(kind, monkeypatch):
    monkeypatch.setattr(scaling.ctypes, "CDLL", lambda path: object())
    data = encoded(halves(), kind)
    assert shown(data).size == (64, 32)
    monkeypatch.setattr(decoding, "MOST_PIXELS_WHOLE", 0)
    with pytest.raises(Refusal, match="Save it as a JPEG"):
        convert(data)


def test_a_png_may_hold_megabytes_of_an_editors_history():
    (notes := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", "x" * 2**21, zip=True)
    assert shown(encoded(halves(), pnginfo=notes)).size == (64, 32)


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, RED),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {"icc_profile": b"damaged"}, RED),
        (Image.new("RGB", (9, 9), RED), "JPEG", {"icc_profile": SRGB, "comment": "x"}, RED),
        (Image.new("I;16", (9, 9), 0x4000), "PNG", {}, (64, 64, 64)),
        (Image.new("1", (9, 9), 1), "PNG", {}, (255, 255, 255)),
        (Image.new("RGBA", (9, 9), (*BLUE, 128)), "PNG", {}, (*BLUE, 128)),
        (
            Image.new("RGB", (9, 9), RED),
            "GIF",
            {"save_all": True, "append_images": [halves()]},
            RED,
        ),
    ],
)
def test_colours_survive_however_they_were_stored(image, kind, options, colour):
    result = shown(encoded(image, kind, **options))
    assert is_near(result.getpixel((4, 4)), colour)
    assert not {"icc_profile", "comment"} & result.info.keys()


def test_a_gifs_clear_colour_stays_clear():
    assert shown(encoded(Image.new("P", (9, 9)), "GIF", transparency=0)).getpixel((4, 4))[3] == 0


def test_each_size_is_made_with_no_seam_between_strips():
    data = encoded(Image.linear_gradient("L").resize((3000, 1100)), compress_level=1)
    assert [shown(data, size).width for size in ("large", "medium", "small")] == [1600, 800, 240]
    image = shown(data).convert("L")
    column = [image.getpixel((800, y)) for y in range(image.height)]
    assert column == pytest.approx([255 * y / len(column) for y in range(len(column))], abs=3)


def claiming(width, height):
    """A PNG whose header says so, and which has no pixels to match."""
    data = encoded()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg'/>", "An SVG can hold"),
        (b"", "is damaged"),
        (encoded(Image.effect_noise((200, 200), 50), "JPEG")[:2000], "is damaged"),
        (encoded(kind="TIFF"), "Send a JPEG"),
        (claiming(10_000, 5_001), "at most 50 megapixels"),
        (None, "at most 20 MB"),
    ],
    ids=["svg", "empty", "cut short", "tiff", "too many pixels", "too heavy"],
)
def test_a_refusal_says_why_and_keeps_the_form_and_the_old_picture(cast, data, reason):
    old = hang(guy := add(cast, "Guy"))
    file = upload(bytes(limits.PICTURE_BYTES + 1) if data is None else data)
    page = client_for(cast.gm).post(
        f"{guy.get_absolute_url()}picture/", {"file": file, "alt": "His nose"}
    )
    assert (page.status_code, typed(page, "alt"), Picture.objects.get()) == (400, "His nose", old)
    assert reason in words(page)


def test_an_upload_replaces_the_old_one_within_the_quota_and_can_be_removed(cast):
    old, gm = hang(mill := add(cast, "The Mill", kind="place")), client_for(cast.gm)
    path = mill.get_absolute_url()
    SiteSettings.objects.create(picture_megabytes=1)
    Picture.objects.update(weight=2**20)
    full = gm.post("/c/picardy/picture/", {"file": upload()})
    assert (full.status_code, "quota of 1 MB" in words(full)) == (409, True)

    sent = Bot(cast.gm).client.post(f"/api/v1{path}picture/", {"file": upload(), "alt": "A wheel"})
    assert sent.status_code == 200
    data = gm.get(f"{path[:-1]}.json").json()
    image = gm.get(data["picture"])
    assert (data["alt"], image["Content-Type"]) == ("A wheel", "image/jpeg")
    assert "private" in image["Cache-Control"]
    assert gm.get(data["picture"], headers={"If-None-Match": image["ETag"]}).status_code == 304
    assert gm.get(old.get_absolute_url()).status_code == 404
    gm.post(f"{path}picture/", {"remove": "1"})
    assert not Rendition.objects.exists()
