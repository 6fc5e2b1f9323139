"""A program that reads a workbook and writes its first sheet as CSV, or fails with a reason.

It is a process of its own because calamine lays out every cell between a sheet's far corners,
and aborts if it cannot: two cells in a file of 2 kB can ask for gigabytes.
"""

import csv
import io
import sys
import zipfile
from contextlib import suppress

ZIP = b"PK\x03\x04"
MOST_UNPACKED_BYTES = 20 * 1024 * 1024
MOST_CELLS = 500_000
MOST_MEMORY_BYTES = 256 * 1024 * 1024
# The text must fit in a request when the preview sends it back.
MOST_TEXT_BYTES = 1024 * 1024
_WAY_OUT = "Save it as CSV, or paste the names in."
TOO_LARGE = f"That workbook is too large for a list, or has cells far from the rest. {_WAY_OUT}"
UNREADABLE = f"That file is not a workbook that can be read, or has a password. {_WAY_OUT}"


def as_csv(workbook: bytes) -> bytes:
    from python_calamine import CalamineWorkbook

    if workbook.startswith(ZIP):
        workbook = _unpacked(workbook)
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(0)
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MOST_CELLS:
        raise MemoryError
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet.to_python(skip_empty_area=False):
        cells = [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
        writer.writerow(cells if any(cells) else ())
    if len(data := text.getvalue().encode()) > MOST_TEXT_BYTES:
        raise MemoryError
    return data


def _unpacked(workbook: bytes) -> bytes:
    """The same zip file with no compression, so that no part is larger than it says it is."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as packed, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_BYTES:
            raise MemoryError
        for part in packed.infolist():
            copy.writestr(part.filename, packed.open(part).read(part.file_size))
    return plain.getvalue()


def main() -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS may refuse it, which leaves the limit on time.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    try:
        sys.stdout.buffer.write(as_csv(sys.stdin.buffer.read()))
    except Exception as error:
        is_large = isinstance(error, MemoryError) or "Cell limit" in str(error)
        sys.stdout.write(TOO_LARGE if is_large else UNREADABLE)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
