import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from core.backup import DATABASE, write_backup


class Command(BaseCommand):
    help = "Writes the database and files to one archive, without the keys. Safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, help="such as backup.tar.gz")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if settings.DATABASE_URL or settings.S3_BUCKET:
            raise CommandError("This is for the one-machine mode. Back up PostgreSQL and S3 with their own tools.")
        if not (settings.DATA_DIR / DATABASE).exists():
            raise CommandError(f"There is no database in {settings.DATA_DIR}.")
        try:
            write_backup(archive.resolve())
        except (OSError, sqlite3.OperationalError) as error:
            raise CommandError(f"Could not write {archive}: {error}") from error
        keys = settings.DATA_DIR / "secrets.env"
        self.stdout.write(f"Wrote {archive}. It holds no keys, and cannot be restored without them.")
        self.stdout.write(
            f"Keep a copy of {keys if keys.exists() else 'SECRET_KEY and ENCRYPTION_KEYS'} apart from it."
        )
