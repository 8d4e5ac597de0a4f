"""The files in a learning platform's export. A name is only ever a label: nothing is unpacked."""

import io
import lzma
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

MB = 2**20
MAX_FILE = 100 * MB
MAX_TOTAL = 4000 * MB
MAX_FILES = 20_000
MAX_DEPTH = 4

_JUNK = {"__MACOSX", ".ipynb_checkpoints", "__pycache__", ".git", ".DS_Store", "Thumbs.db"}
_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class Entry(NamedTuple):
    """A file's path within the export, and its content or why it has none."""

    path: str
    content: bytes = b""
    problem: str = ""


def entries(export: Path) -> Iterator[Entry]:
    """Yield the files of a folder, a zip or a single file, going into any zips among them."""
    if not export.exists():
        raise ValueError(f"There is no file or folder {export}.")
    walk = _Walk()
    if export.is_dir():
        yield from walk.folder(export)
    elif export.suffix.lower() == ".zip":
        try:
            yield from walk.archive(export, "", 1)
        except (*_UNREADABLE, UnicodeDecodeError) as error:
            raise ValueError(f"{export} {_why(error)}") from error
    else:
        yield from walk.file(export.name, export.stat().st_size, partial(_open, export), 0)


class _Walk:
    """One pass through an export, which ends when it has read too much."""

    def __init__(self) -> None:
        self.files = self.bytes = 0

    def folder(self, root: Path) -> Iterator[Entry]:
        def refuse(error: OSError) -> None:
            raise error

        for place, folders, names in os.walk(root, onerror=refuse):
            folders[:] = sorted(set(folders) - _JUNK)
            links = [name for name in folders if Path(place, name).is_symlink()]
            for path in (Path(place, name) for name in sorted(names + links)):
                name = path.relative_to(root).as_posix()
                if path.is_symlink() or not path.is_file():
                    yield Entry(_label(name), problem="is a link or a device, and was not read.")
                else:
                    yield from self.file(name, path.stat().st_size, partial(_open, path), 0)

    def archive(self, source: Path | IO[bytes], prefix: str, depth: int) -> Iterator[Entry]:
        # macOS writes names in UTF-8 without saying so.
        with zipfile.ZipFile(source, metadata_encoding="utf-8") as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                name = prefix + member.filename.replace("\\", "/")
                if not name.endswith("/"):
                    yield from self.file(
                        name, member.file_size, partial(archive.open, member), depth
                    )

    def file(
        self, name: str, size: int, opener: Callable[[], IO[bytes]], depth: int
    ) -> Iterator[Entry]:
        name = _label(name)
        if any(part in _JUNK or part.startswith("._") for part in name.split("/")):
            return
        self.files += 1
        self.bytes += size if size <= MAX_FILE else 0
        if self.files > MAX_FILES or self.bytes > MAX_TOTAL:
            raise ValueError(
                f"The export holds more than {MAX_FILES} files or {MAX_TOTAL // MB} MB. "
                "Grade it in parts."
            )
        is_zip = name.lower().endswith(".zip")
        if size > MAX_FILE:
            yield Entry(name, problem=f"is larger than {MAX_FILE // MB} MB, and was not read.")
        elif is_zip and depth >= MAX_DEPTH:
            yield Entry(name, problem=f"lies inside {MAX_DEPTH} other zips, and was not opened.")
        else:
            try:
                with opener() as file:
                    content = file.read(size + 1)  # A zip may understate a size.
                if is_zip:
                    yield from self.archive(io.BytesIO(content), f"{name}/", depth + 1)
                else:
                    yield Entry(name, content)
            except (*_UNREADABLE, UnicodeDecodeError) as error:
                yield Entry(name, problem=_why(error))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _label(name: str) -> str:
    """Return a name that is safe to print, and spelt the same on every system."""
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name))


def _why(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "has file names that are not UTF-8. Unpack it, and grade the folder."
    if isinstance(error, RuntimeError):
        return "has a password or an unusual compression. Unpack it, and grade the folder."
    return f"cannot be read ({error})."
