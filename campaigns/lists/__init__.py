"""An uploaded list as text, whether it was saved as text or as a workbook."""

import subprocess
import sys

from campaigns.lists import first_sheet
from campaigns.lists.decoding import decode
from campaigns.refusal import Refusal

# A zip file, as .xlsx and .ods are, and Office's older container, as .xls is.
_WORKBOOKS = (first_sheet.ZIP, b"\xd0\xcf\x11\xe0")
_MOST_SECONDS = 10


def text_of(data: bytes) -> str:
    if data.startswith(b"{\\rtf"):
        raise Refusal(
            "That file is rich text. Save it as CSV, or paste the names in.", code="unreadable-file"
        )
    return _first_sheet(data) if data.startswith(_WORKBOOKS) else decode(data)


def _first_sheet(workbook: bytes) -> str:
    command = [sys.executable, "-P", first_sheet.__file__]
    try:
        done = subprocess.run(command, input=workbook, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(first_sheet.TOO_LARGE, code="too-large") from None
    if done.returncode:
        raise Refusal(done.stdout.decode() or first_sheet.TOO_LARGE, code="unreadable-file")
    return done.stdout.decode()
