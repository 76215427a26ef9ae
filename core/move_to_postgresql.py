"""Moves an installation from SQLite to PostgreSQL, and its files to S3. Nothing is decrypted on the way."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.management import call_command
from django.db import connection, transaction

from core.files import stored_files
from core.installation import check_proofs, moved_folder, sqlite_proof_file
from core.locks import RUNNING, RUNNING_FILE, try_file_lock, try_postgresql_lock
from core.models import Installation, User


def move_to_postgresql() -> None:
    """Safe to interrupt and repeat: the rows arrive in one transaction, and SQLite is set aside only after it."""
    if not (proof_file := sqlite_proof_file()):
        raise ImproperlyConfigured(f"There is no installation at {settings.SQLITE_FILE}, or it has already moved.")
    if not (try_file_lock(RUNNING_FILE, shared=False) and try_postgresql_lock(connection, RUNNING, shared=False)):
        raise ImproperlyConfigured("Vouchdesk is running. Stop every server and worker first.")
    call_command("migrate", verbosity=0)
    if arrived := Installation.objects.filter(proof_file=proof_file).first():  # an earlier try got that far
        check_proofs(arrived)
    elif Installation.objects.exists() or User.objects.exists():
        raise ImproperlyConfigured("DATABASE_URL holds another installation. Give it an empty database.")
    else:
        migrate_sqlite()
        if settings.S3_BUCKET:
            copy_files()
        copy_database()
    set_aside()


def migrate_sqlite() -> None:
    """In a process of its own, because migrations work on the default database and storage."""
    one_machine = {"DATABASE_URL": "", "REDIS_URL": "", "S3_BUCKET": "", "SERVE_JOBS": "true"}
    environment = os.environ | one_machine | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if subprocess.run([sys.executable, "-m", "django", "migrate", "-v0"], env=environment).returncode:
        raise ImproperlyConfigured(f"{settings.SQLITE_FILE} could not be brought up to this version.")


def copy_files() -> None:
    folder = FileSystemStorage()
    for name in stored_files(folder):
        with folder.open(name) as file:
            default_storage.save(name, file)


@transaction.atomic
def copy_database() -> None:
    with closing(sqlite3.connect(settings.SQLITE_FILE)) as source, connection.cursor() as cursor:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = [name for (name,) in source.execute(listing)]
        cursor.execute(f"TRUNCATE {', '.join(map(connection.ops.quote_name, tables))}")  # of what `migrate` put there
        for table in tables:
            copy_table(source, table)
        # From SQLite's counters and not the highest ids, so that a deleted row's number is not given out again.
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence"):
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute("SELECT setval(%s, %s, false)", [connection.ops.quote_name(sequence["name"]), last + 1])
        cursor.execute("ANALYZE")
    check_proofs(Installation.objects.get())


def copy_table(source: sqlite3.Connection, table: str) -> None:
    """PostgreSQL reads SQLite's own spelling of times, UUIDs, booleans and JSON, so values go as they are stored."""
    quote = connection.ops.quote_name
    rows = source.execute(f"SELECT * FROM {quote(table)} ORDER BY rowid")
    columns = ", ".join(quote(name) for name, *_ in rows.description)
    try:
        with connection.cursor() as cursor, cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:  # its full text would quote the row
        place = (error.diag.context or table).splitlines()[-1].partition(":")[0]
        raise ImproperlyConfigured(f"PostgreSQL refused {place}: {error.diag.message_primary or error}") from None


def set_aside() -> None:
    """So that nobody goes on with the old copy by mistake. The database goes last, since a repeat looks for it."""
    moved_folder().mkdir(exist_ok=True)
    if settings.S3_BUCKET and settings.MEDIA_ROOT.exists():
        settings.MEDIA_ROOT.rename(moved_folder() / settings.MEDIA_ROOT.name)
    with closing(sqlite3.connect(settings.SQLITE_FILE)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the one file holds everything
    settings.SQLITE_FILE.rename(moved_folder() / settings.SQLITE_FILE.name)
