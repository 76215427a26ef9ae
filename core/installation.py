"""Refuses to start a process that would not work with the data, or with the other processes."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage

from core.clock import get_clock
from core.encryption import WrongKey, decrypt, encrypt, is_under_newest_key
from core.files import store_file
from core.models import Installation

PROOF = "vouchdesk"
ADVICE = (
    "Every machine needs the same values: copy secrets.env from the first one's DATA_DIR, or set them. "
    "An old key must stay until `rotate_keys` has finished."
)


def verify_installation() -> None:
    installation = Installation.objects.first() or new_installation()
    check_proofs(installation)
    add_proofs(installation)
    get_clock()  # the first start sets it


def new_installation() -> Installation:
    """An empty database next to existing data is most likely a mistake in the settings."""
    if settings.DATABASE_URL and sqlite_proof_file():
        raise ImproperlyConfigured(
            f"DATABASE_URL names an empty database, and {settings.DATA_DIR} holds an installation. "
            "Run `move_to_postgresql` to bring it along, or choose another DATA_DIR to begin anew."
        )
    if moved_folder().exists():
        raise ImproperlyConfigured(
            f"The installation in {settings.DATA_DIR} has moved to PostgreSQL. "
            "Set DATABASE_URL to that database, or choose another DATA_DIR to begin anew."
        )
    return Installation(pk=1, proof_file=store_file(PROOF.encode()))


def moved_folder() -> Path:
    return settings.DATA_DIR / "moved"


def sqlite_proof_file() -> str | None:
    """Identifies the installation in DATA_DIR's SQLite database, if there is one, while another database is in use."""
    if not settings.SQLITE_FILE.exists():
        return None
    with closing(sqlite3.connect(settings.SQLITE_FILE)) as database:
        has_table = database.execute("PRAGMA table_info(core_installation)").fetchall()
        row = has_table and database.execute("SELECT proof_file FROM core_installation").fetchone()
    return row[0] if row else None


def add_proofs(installation: Installation) -> None:
    """Each key that has written here leaves a proof, so it cannot be dropped until `rotate_keys` has retired it."""
    if not has_own_proofs(installation):
        installation.encrypted_proof += f" {encrypt(PROOF.encode()).decode()}"
        installation.signed_proof += f" {signing.Signer().sign(PROOF)}"
        installation.save()


def has_own_proofs(installation: Installation) -> bool:
    """Whether both keys that this process writes with have left a proof."""
    encrypted, signed = installation.encrypted_proof.split(), installation.signed_proof.split()
    return signing.Signer().sign(PROOF) in signed and any(is_under_newest_key(proof.encode()) for proof in encrypted)


def retire_old_keys() -> None:
    installation = Installation.objects.get()
    check_proofs(installation)  # a process may have started meanwhile with a key that this one lacks
    installation.encrypted_proof = installation.signed_proof = ""
    add_proofs(installation)


def check_proofs(installation: Installation) -> None:
    try:
        for proof in installation.encrypted_proof.split():
            decrypt(proof.encode())
        for proof in installation.signed_proof.split():
            signing.Signer().unsign(proof)
    except WrongKey:
        raise ImproperlyConfigured(f"This database was written with other ENCRYPTION_KEYS. {ADVICE}") from None
    except signing.BadSignature:
        raise ImproperlyConfigured(f"This database was written with another SECRET_KEY. {ADVICE}") from None
    if not default_storage.exists(installation.proof_file):
        raise ImproperlyConfigured(
            "This database's files are not in this storage. Several machines need the same S3_BUCKET; "
            "one machine needs the `files` folder that belongs with its database."
        )
