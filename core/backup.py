"""A copy of the one-machine mode's database and files. It leaves out the keys."""

import os
import sqlite3
import tarfile
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import transaction

DATABASE, FILES = "vouchdesk.sqlite3", "files"


def write_backup(path: Path) -> None:
    """Safe while the server runs: the archive has every file that its database needs."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        snapshot, draft = Path(scratch, DATABASE), Path(scratch, "backup")
        with (
            tarfile.open(draft, "w:gz", compresslevel=1) as archive,
            closing(sqlite3.connect(settings.DATA_DIR / DATABASE, isolation_level=None)) as database,
            closing(sqlite3.connect(snapshot)) as copy,
        ):
            add_new_files(archive)
            # Writers wait for a moment, so that no file in the snapshot is deleted before it is copied.
            with transaction.atomic():
                database.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master").fetchall()
                add_new_files(archive)
            database.backup(copy)
            archive.add(snapshot, DATABASE)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def add_new_files(archive: tarfile.TarFile) -> None:
    """A file that was still being written is added again, and the later copy wins."""
    sizes = {member.name: member.size for member in archive.getmembers()}
    for file in Path(settings.MEDIA_ROOT).glob("*/*"):
        name = f"{FILES}/{file.parent.name}/{file.name}"
        with suppress(FileNotFoundError):  # deleted meanwhile
            if sizes.get(name) != file.stat().st_size:
                archive.add(file, name)


def unpack_backup(path: Path) -> None:
    """The database moves into place last, so an interrupted restore can simply be run again."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch, tarfile.open(path) as archive:
        archive.extractall(scratch, filter="data")
        for file in [*Path(scratch).glob(f"{FILES}/*/*"), Path(scratch, DATABASE)]:
            place = settings.DATA_DIR / file.relative_to(scratch)
            place.parent.mkdir(parents=True, exist_ok=True)
            file.replace(place)
