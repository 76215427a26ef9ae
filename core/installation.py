"""Refuses to start a process that would not work with the data, or with the other processes."""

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
    installation = Installation.objects.first() or Installation(pk=1, proof_file=store_file(PROOF.encode()))
    check_proofs(installation)
    add_proofs(installation)
    get_clock()  # the first start sets it


def add_proofs(installation: Installation) -> None:
    """Each key that has written here leaves a proof, so it cannot be dropped until `rotate_keys` has retired it."""
    encrypted, signed = installation.encrypted_proof.split(), installation.signed_proof.split()
    if not any(is_under_newest_key(proof.encode()) for proof in encrypted):
        encrypted.append(encrypt(PROOF.encode()).decode())
    installation.encrypted_proof = " ".join(encrypted)
    installation.signed_proof = " ".join({*signed, signing.Signer().sign(PROOF)})
    installation.save()


def retire_old_keys() -> None:
    installation = Installation.objects.get()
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
