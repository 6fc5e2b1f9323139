"""Run as a program, it reads an upload from standard input, and answers in MessagePack."""

import io
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec
from PIL import Image, ImageCms

from campaigns.pictures.decoding import Decoded, decode
from campaigns.pictures.preparing import MAP_SIZES, SIZES, Prepared
from campaigns.refusal import Refusal

# By EXIF's number for how the camera was held.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_PIXELS_A_STRIP = 1_000_000


def convert(upload: bytes, sizes: Mapping[str, int] = SIZES) -> Prepared:
    """Only pixels are copied, so no metadata can come along."""
    image, orientation = _shrunk(decode(upload, sizes["large"]), sizes["large"])
    if orientation in _TURNS:
        image = image.transpose(_TURNS[orientation])
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    kind, (width, height), by_size = "WEBP" if image.mode == "RGBA" else "JPEG", image.size, {}
    for size, side in sizes.items():
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        image.save(file := io.BytesIO(), kind, quality=84, method=2, optimize=True)
        by_size[size] = file.getvalue()
    return Prepared(f"image/{kind.lower()}", width, height, by_size)


def _shrunk(source: Decoded, side: int) -> tuple[Image.Image, int]:
    """A strip at a time, since one more copy of a large picture would double the memory."""
    (width, height), scale = source.size, min(1, side / max(source.size))
    wide, high = max(1, round(width * scale)), max(1, round(height * scale))
    step, colour = height / high, _colourist(source)
    # The filter looks three of its own pixels to each side.
    margin, rows = int(3 * step) + 1, max(1, int(_PIXELS_A_STRIP / width / step))
    shrunk = Image.new("RGBA" if source.has_alpha else "RGB", (wide, high))
    for top in range(0, high, rows):
        bottom = min(top + rows, high)
        first, last = max(0, int(top * step) - margin), min(height, int(bottom * step) + margin + 1)
        box = (0, top * step - first, width, min(bottom * step, height) - first)
        strip = colour(source.strip(first, last))
        shrunk.paste(strip.resize((wide, bottom - top), Image.Resampling.LANCZOS, box), (0, top))
    return shrunk, source.orientation


def _colourist(source: Decoded) -> Callable[[Image.Image], Image.Image]:
    """What brings a strip to eight bits of sRGB. A profile that cannot be used is passed over."""
    mode, transform = "RGBA" if source.has_alpha else "RGB", None
    given = "CMYK" if source.mode == "CMYK" else mode
    with suppress(ImageCms.PyCMSError, OSError, TypeError):
        if source.profile:
            profile = ImageCms.ImageCmsProfile(io.BytesIO(source.profile))
            transform = ImageCms.buildTransform(
                profile, ImageCms.createProfile("sRGB"), given, mode
            )

    def colour(strip: Image.Image) -> Image.Image:
        if strip.mode.startswith("I"):
            # Pillow would clip sixteen bits of grey to white.
            strip = strip.convert("I").point(lambda level: level / 257).convert("L")
        return transform.apply(strip.convert(given)) if transform else strip.convert(mode)

    return colour


def main() -> None:
    answer: tuple[tuple[str, str] | None, Prepared | None]
    try:
        answer = None, convert(sys.stdin.buffer.read(), MAP_SIZES if sys.argv[1:] else SIZES)
    except Refusal as refusal:
        answer = (str(refusal), refusal.code), None
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main()
