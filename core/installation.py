"""Refuses to start a process that would not work with the data, or with the other processes."""

from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.core.files.storage import default_storage

from core.encryption import WrongKey, decrypt, encrypt
from core.files import store_file
from core.models import Installation

PROOF = "vouchdesk"
ADVICE = "Every machine needs the same values: copy secrets.env from the first one's DATA_DIR, or set them."


def verify_installation() -> None:
    installation = Installation.objects.first() or Installation(pk=1, proof_file=store_file(PROOF.encode()))
    if not installation._state.adding:
        check_proofs(installation)
    # Written again at each start, so that an old key can be dropped once a new one has taken over.
    installation.encrypted_proof = encrypt(PROOF.encode()).decode()
    installation.signed_proof = signing.Signer().sign(PROOF)
    installation.save()


def check_proofs(installation: Installation) -> None:
    try:
        decrypt(installation.encrypted_proof.encode())
        signing.Signer().unsign(installation.signed_proof)
    except WrongKey:
        raise ImproperlyConfigured(f"This database was written with other ENCRYPTION_KEYS. {ADVICE}") from None
    except signing.BadSignature:
        raise ImproperlyConfigured(f"This database was written with another SECRET_KEY. {ADVICE}") from None
    if not default_storage.exists(installation.proof_file):
        raise ImproperlyConfigured(
            "This database's files are not in this storage. Several machines need the same S3_BUCKET; "
            "one machine needs the `files` folder that belongs with its database."
        )
