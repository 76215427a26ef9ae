import sqlite3
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from core.errors import ServiceError
from core.installation import moved_folder
from core.move_to_postgresql import move_to_postgresql


class Command(BaseCommand):
    help = "Moves the database in DATA_DIR to DATABASE_URL, and the files to S3_BUCKET if that is set."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DATABASE_URL:
            raise CommandError("Set DATABASE_URL to an empty PostgreSQL database first.")
        try:
            move_to_postgresql()
        except (DatabaseError, ImproperlyConfigured, OSError, ServiceError, sqlite3.Error) as error:
            raise CommandError(f"Could not move: {error}") from error
        files = "the bucket" if settings.S3_BUCKET else settings.MEDIA_ROOT
        self.stdout.write(f"The database is in PostgreSQL, and the files are in {files}.")
        self.stdout.write("Start Vouchdesk with these settings. Every machine needs the same keys as before.")
        self.stdout.write(f"The old copy is in {moved_folder()}. Erasure does not reach it: empty that folder soon.")
