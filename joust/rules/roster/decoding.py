"""An uploaded file as text, whichever encoding it was saved in."""

from campaigns.refusal import Refusal


def decode(data: bytes) -> str:
    import chardet  # Its models are large, and most processes never read a file.

    # A short list with one accent can pass for nearly any old encoding, so only likely ones run.
    era = chardet.EncodingEra
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=era.MODERN_WEB | era.LEGACY_ISO | era.LEGACY_MAC,
        exclude_encodings=["mac-latin2"],
    )
    if found["encoding"] is None:
        raise Refusal("That file is not plain text. Save it as CSV, or paste the names in.")
    return data.decode(found["encoding"], errors="replace")
