"""Decoders are large C libraries. Apart, they cannot crash the site, or keep what they take."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import msgspec

from campaigns import limits
from campaigns.refusal import Refusal

# The longest side of each, in pixels.
SIZES = {"large": 1600, "medium": 800, "small": 240}
MAP_SIZES = SIZES | {"large": 3200}
FORMATS = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
_MOST_SECONDS = 60


class Prepared(NamedTuple):
    media_type: str
    width: int
    height: int
    by_size: dict[str, bytes]


def check_weight(weight: int) -> None:
    if weight > limits.PICTURE_BYTES:
        most = limits.PICTURE_BYTES // 2**20
        sentence = f"A picture can be at most {most} MB, and this is {weight / 2**20:,.1f} MB."
        raise Refusal(sentence, code="picture-too-heavy")


def broken() -> Refusal:
    sentence = f"This file is damaged, or of a kind that the site does not take. Send a {FORMATS}."
    return Refusal(sentence, code="bad-picture")


def prepare(upload: bytes, *, is_map: bool = False) -> Prepared:
    check_weight(len(upload))
    if b"<svg" in upload[:2000].lower() and upload.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<":
        sentence = f"An SVG can hold scripts, so the site takes none. Save it as a {FORMATS}."
        raise Refusal(sentence, code="bad-picture")
    command = [sys.executable, "-m", "campaigns.pictures.converting", *["map"] * is_map]
    try:
        done = subprocess.run(
            command,
            input=upload,
            capture_output=True,
            timeout=_MOST_SECONDS,
            cwd=Path(__file__).parents[2],
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Refusal("This picture takes too long to read.", code="bad-picture") from None
    except subprocess.CalledProcessError as error:
        if error.returncode == 1:
            raise broken() from None
        # It crashed, or was killed for want of memory. The file may be sound.
        sentence = "The site could not read this picture. Try a smaller one, or a JPEG."
        raise Refusal(sentence, code="bad-picture") from None
    return _answer(done.stdout)


def _answer(said: bytes) -> Prepared:
    refusal, prepared = msgspec.msgpack.decode(
        said, type=tuple[tuple[str, str] | None, Prepared | None]
    )
    if prepared is None:
        raise Refusal(refusal[0], code=refusal[1]) if refusal else broken()
    return prepared
