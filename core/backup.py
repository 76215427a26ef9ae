"""A copy of the one-machine mode's database and files. It leaves out the keys, so it is safe to store elsewhere."""

import os
import sqlite3
import tarfile
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings

DATABASE, FILES = "vouchdesk.sqlite3", "files"


def write_backup(path: Path) -> None:
    """Safe while the server runs. The database is copied first, so every file that it names is there by then."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        snapshot, draft = Path(scratch, DATABASE), Path(scratch, "backup")
        with closing(sqlite3.connect(settings.DATA_DIR / DATABASE)) as database:
            database.execute("VACUUM INTO ?", [str(snapshot)])
        with tarfile.open(draft, "w:gz", compresslevel=1) as archive:
            archive.add(snapshot, DATABASE)
            for file in Path(settings.MEDIA_ROOT).glob("*/*"):
                with suppress(FileNotFoundError):  # deleted meanwhile
                    archive.add(file, file.relative_to(settings.DATA_DIR))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def unpack_backup(path: Path) -> None:
    """The database moves into place last, so an interrupted restore can simply be run again."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch, tarfile.open(path) as archive:
        archive.extractall(scratch, filter="data")
        for file in [*Path(scratch).glob(f"{FILES}/*/*"), Path(scratch, DATABASE)]:
            place = settings.DATA_DIR / file.relative_to(scratch)
            place.parent.mkdir(parents=True, exist_ok=True)
            file.replace(place)
