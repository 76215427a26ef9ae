import os
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from core.errors import TemporaryError


class DurableStorage(FileSystemStorage):
    """A file is whole and on the disk before any row can name it, or it is not there at all."""

    def _save(self, name: str, content: File) -> str:
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            file = Path(self.path(name))
            for path in (file, file.parent):
                flush_to_disk(path)
        except OSError as error:
            with suppress(OSError):
                self.delete(name)
            raise TemporaryError(f"Could not store a file: {error.strerror}") from error
        return name


def flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
