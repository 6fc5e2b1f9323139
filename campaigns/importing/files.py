"""An archive as a file: `archive.json` alone, or in a zip with its pictures."""

import mmap
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from campaigns import limits
from campaigns.archive import DOCUMENT
from campaigns.refusal import Refusal

_CHUNK = 1024 * 1024
_FEW_PARTS = 10
_MB = f"{limits.ARCHIVE_BYTES // 1024**2} MB"


def unreadable(sentence: str) -> Refusal:
    return Refusal(f"{sentence} Nothing was imported.", code="bad-archive")


class Package(NamedTuple):
    # Mapped from a file, so that memory need not hold it.
    document: mmap.mmap
    parts: zipfile.ZipFile | None
    size: int
    # Where the document is, in a zip that was unpacked and packed again.
    folder: str

    @property
    def is_crowded(self) -> bool:
        """Each picture takes a while, however small it is."""
        return self.parts is not None and len(self.parts.infolist()) > _FEW_PARTS

    def find(self, name: str) -> zipfile.ZipInfo | None:
        return self.parts.NameToInfo.get(self.folder + name) if self.parts else None

    def part(self, name: str, most: int) -> bytes | None:
        found = self.find(name)
        if not (self.parts and found) or found.file_size > most:
            return None
        with _unpacking(name), self.parts.open(found) as part:
            return part.read(most)


@contextmanager
def opened(upload: IO[bytes]) -> Iterator[Package]:
    """It works on a copy, since a request's files go when it has been answered."""
    if (size := upload.seek(0, 2)) > limits.ARCHIVE_BYTES:
        raise Refusal(f"An archive can have at most {_MB}.", code="too-large")
    with ExitStack() as closing:
        upload.seek(0)
        file, parts, folder = closing.enter_context(TemporaryFile()), None, ""
        shutil.copyfileobj(upload, file, _CHUNK)
        file.seek(0)
        if file.read(2) == b"PK":
            with _unpacking("The zip file"):
                parts = closing.enter_context(zipfile.ZipFile(file))
            size = sum(one.file_size for one in parts.infolist())
            file = closing.enter_context(TemporaryFile())
            folder = _unpack_document(parts, size, file)
        if not file.seek(0, 2):
            raise unreadable("The archive is empty.")
        # It closes when the last row that points into it has gone.
        yield Package(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), parts, size, folder)


def _unpack_document(parts: zipfile.ZipFile, size: int, into: IO[bytes]) -> str:
    """Returns its folder. Python reads no more of a part than the zip says that it holds."""
    if size > limits.ARCHIVE_BYTES:
        sentence = f"The zip file unpacks to {size / 1024**2:,.0f} MB, and the limit is {_MB}."
        raise Refusal(sentence, code="too-large")
    name = next((one for one in parts.namelist() if one.rpartition("/")[2] == DOCUMENT), None)
    if name is None:
        raise unreadable(f"The zip file has no {DOCUMENT}.")
    # The other methods are not unpacked a piece at a time.
    if any(
        one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        for one in parts.infolist()
    ):
        raise unreadable("The zip file must use the usual compression, Deflate.")
    with _unpacking(DOCUMENT), parts.open(name) as document:
        shutil.copyfileobj(document, into, _CHUNK)
    return name.removesuffix(DOCUMENT)


@contextmanager
def _unpacking(what: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise unreadable(f"{what} is cut off or damaged, or has a password.") from None
