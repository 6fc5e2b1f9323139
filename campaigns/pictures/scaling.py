"""Pillow holds three or four copies of a WebP or an AVIF as it reads one: 780 MB at our limit.

The libraries that it ships can shrink one as they read it, so a large one goes to them directly.
Each function gives RGBA pixels, or None if it cannot: for an animated WebP, or where the library is
out of reach or of another major version. This runs only in an upload's own process.
"""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from importlib import import_module

Size = tuple[int, int]

_WEBP_ABI, _WEBP_RGBA = 0x0209, 1


class _WebPOutput(Structure):
    """WebPDecBuffer, in webp/decode.h. `rest` is what its union needs for YUV."""

    _fields_ = [
        *((name, c_int) for name in ("colorspace", "width", "height", "is_external")),
        ("pixels", c_void_p),
        ("rest", c_void_p * 7),
        ("strides", c_int * 4),
        ("pad", c_uint32 * 4),
        ("private", c_void_p),
    ]


class _WebPConfig(Structure):
    _fields_ = [
        ("features", c_int * 10),
        ("output", _WebPOutput),
        ("earlier_options", c_int * 7),
        *((name, c_int) for name in ("use_scaling", "width", "height")),
        ("later_options", c_int * 9),
    ]


class _AvifPixels(Structure):
    """avifRGBImage, in version 1 of avif/avif.h."""

    _fields_ = [
        *((name, c_uint32) for name in ("width", "height", "depth")),
        ("options", c_int * 8),
        ("pixels", c_void_p),
        ("row_bytes", c_uint32),
    ]


def shrunk(upload: bytes, kind: str, size: Size) -> bytes | None:
    try:
        library = ctypes.CDLL(import_module(f"PIL._{kind.lower()}").__file__)
        return (_webp if kind == "WEBP" else _avif)(library, upload, size)
    except (AttributeError, ImportError, OSError):
        # On Windows they are linked into Pillow, and cannot be called.
        return None


def _webp(library: ctypes.CDLL, upload: bytes, size: Size) -> bytes | None:
    config = _WebPConfig()
    if not library.WebPInitDecoderConfigInternal(byref(config), _WEBP_ABI):
        return None
    config.output.colorspace = _WEBP_RGBA
    config.use_scaling, (config.width, config.height) = 1, size
    if library.WebPDecode(upload, c_size_t(len(upload)), byref(config)):
        return None
    pixels = ctypes.string_at(config.output.pixels, size[0] * size[1] * 4)
    library.WebPFreeDecBuffer(byref(config.output))
    return pixels


def _avif(library: ctypes.CDLL, upload: bytes, size: Size) -> bytes | None:
    library.avifVersion.restype = c_char_p
    library.avifDecoderCreate.restype = library.avifImageCreateEmpty.restype = POINTER(c_int)
    if not library.avifVersion().startswith(b"1."):
        return None
    decoder, image = library.avifDecoderCreate(), library.avifImageCreateEmpty()
    failed = library.avifDecoderReadMemory(decoder, image, upload, c_size_t(len(upload)))
    library.avifDecoderDestroy(decoder)
    if failed or library.avifImageScale(image, *size, ctypes.create_string_buffer(256)):
        return None
    rgba, pixels = _AvifPixels(), ctypes.create_string_buffer(size[0] * size[1] * 4)
    library.avifRGBImageSetDefaults(byref(rgba), image)
    rgba.depth, rgba.pixels, rgba.row_bytes = 8, ctypes.addressof(pixels), size[0] * 4
    failed = library.avifImageYUVToRGB(image, byref(rgba))
    library.avifImageDestroy(image)
    return None if failed else pixels.raw
