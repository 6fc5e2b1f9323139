"""Opens each format in the way that takes it the least memory."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from PIL import ExifTags, Image, PngImagePlugin, UnidentifiedImageError

from campaigns import limits
from campaigns.pictures.preparing import broken
from campaigns.pictures.scaling import shrunk
from campaigns.refusal import Refusal

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# Of a WebP or an AVIF, this is as much as Pillow can read in 400 MB.
MOST_PIXELS_WHOLE = 20_000_000
_LONGEST_SIDE = 65_535
# Many phones call this 50 megapixels, though it is a little more.
_PHONES_FIFTY = {8192, 6144}
# Our own check comes before any pixel is read, and says more.
Image.MAX_IMAGE_PIXELS = None
# Photoshop can leave megabytes of its history in a PNG.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = 16 * 2**20


class Decoded(NamedTuple):
    size: tuple[int, int]
    mode: str
    has_alpha: bool
    # From one row up to another.
    strip: Callable[[int, int], Image.Image]
    profile: bytes | None = None
    orientation: int = 1


def decode(upload: bytes, side: int) -> Decoded:
    """The first frame. It may come smaller than it was, but with no side under `side` for that."""
    try:
        image = Image.open(io.BytesIO(upload), formats=_FORMATS)
    except UnidentifiedImageError:
        return _heic(upload)
    _check_size(*image.size)
    scale = min(1, side / max(image.size))
    size = round(image.width * scale) or 1, round(image.height * scale) or 1
    if image.format in ("WEBP", "AVIF") and image.width * image.height > MOST_PIXELS_WHOLE:
        return _shrunk_as_read(upload, image, size)
    image.draft(None, size)
    image.load()

    def strip(top: int, bottom: int) -> Image.Image:
        return image.crop((0, top, image.width, bottom))

    profile, has_alpha = image.info.get("icc_profile"), image.has_transparency_data
    return Decoded(image.size, image.mode, has_alpha, strip, profile, _orientation(image))


def _shrunk_as_read(upload: bytes, image: Image.Image, size: tuple[int, int]) -> Decoded:
    pixels = shrunk(upload, str(image.format), size)
    if pixels is None:
        raise Refusal(
            "The site cannot read this picture at such a size. Save it as a JPEG or a PNG, or "
            f"with at most {MOST_PIXELS_WHOLE // 10**6} megapixels.",
            code="picture-too-large",
        )
    strips = _strips_of(pixels, "RGBA", size[0], size[0] * 4)
    return Decoded(size, "RGBA", True, strips, image.info.get("icc_profile"), _orientation(image))


def _heic(upload: bytes) -> Decoded:
    """Its library has already turned it upright."""
    import pi_heif

    if not pi_heif.is_supported(upload):
        raise broken()
    image = pi_heif.open_heif(io.BytesIO(upload), remove_stride=False)
    _check_size(*image.size)

    def strip(top: int, bottom: int) -> Image.Image:
        # Its pixels last only as long as it does.
        return _strips_of(image.data, image.mode, image.size[0], image.stride)(top, bottom)

    return Decoded(image.size, image.mode, image.has_alpha, strip, image.info.get("icc_profile"))


def _strips_of(
    pixels: Any, mode: str, width: int, stride: int
) -> Callable[[int, int], Image.Image]:
    def strip(top: int, bottom: int) -> Image.Image:
        rows = memoryview(pixels)[top * stride : bottom * stride]
        return Image.frombytes(mode, (width, bottom - top), bytes(rows), "raw", mode, stride)

    return strip


def _orientation(image: Image.Image) -> int:
    """Damaged EXIF is no reason to refuse the picture."""
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _check_size(width: int, height: int) -> None:
    is_too_many = width * height > limits.PICTURE_PIXELS and {width, height} != _PHONES_FIFTY
    if is_too_many or max(width, height) > _LONGEST_SIDE:
        raise Refusal(
            f"A picture can have at most {limits.PICTURE_PIXELS // 10**6} megapixels, and "
            f"{_LONGEST_SIDE:,} pixels on a side. This one is {width:,} by {height:,}.",
            code="picture-too-large",
        )
