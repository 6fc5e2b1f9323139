"""An uploaded file as text, whichever encoding it was saved in."""

import codecs
import re

from campaigns.refusal import Refusal


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refusal("That file is not plain text. Save it as CSV, or paste the names in.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) / 4:
        encodings = ["utf-16-be" if data[0::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if not re.search("[\x00-\x08]", text.rstrip("\x00")):
            return text
    raise Refusal("That file cannot be read as text. Save it as CSV, in UTF-8.")
