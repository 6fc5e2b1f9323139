"""An uploaded file as text, whichever encoding it was saved in."""

from campaigns.refusal import Refusal

# A short Western list with an accent or two passes for these more often than they are really met.
_UNLIKELY = ["cp1257", "mac-latin2", "mac-iceland", "mac-turkish"]
_UNLIKELY += ["iso8859-3", "iso8859-4", "iso8859-10", "iso8859-13", "iso8859-16"]


def decode(data: bytes) -> str:
    import chardet  # Its models are large, and most processes never read a file.

    era = chardet.EncodingEra
    likely = era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC
    found = chardet.detect(
        data, max_bytes=len(data) + 1, encoding_era=likely, exclude_encodings=_UNLIKELY
    )
    if found["encoding"] is None:
        raise Refusal(
            "That file is not plain text. Save it as CSV, or paste the names in.",
            code="unreadable-file",
        )
    return data.decode(found["encoding"], errors="replace")
