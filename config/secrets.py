"""Secrets made at the first start, so that no installation runs on a published key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet


def ensure_secrets_file(data_dir: Path) -> Path:
    path = data_dir / "secrets.env"
    if not path.exists():
        # A temporary file is readable by its owner alone. Linking it fails if another process got there first.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(f"SECRET_KEY={secrets.token_urlsafe(48)}\nENCRYPTION_KEYS={Fernet.generate_key().decode()}\n")
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path
