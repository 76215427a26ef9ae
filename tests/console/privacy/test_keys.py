from io import StringIO

import pytest
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from bgv.models import Task
from bgv.models.tasks import hash_pan
from console.inbox.indexing import digest, index_new_messages
from console.models import SearchTerm
from console.privacy import keys
from core.files import read_file, store_file, stored_files
from core.installation import verify_installation
from tests.bgv.journey import EMAIL, IDENTITY, Candidate
from tests.services import S3

NEW_KEY = Fernet.generate_key().decode()


@pytest.fixture
def new_key_in_front(db, settings):
    verify_installation()
    Candidate().uploads().confirms().claims().waits().pays_in_sandbox().waits_for_the_sandbox()
    index_new_messages()
    settings.ENCRYPTION_KEYS = [NEW_KEY, *settings.ENCRYPTION_KEYS]
    verify_installation()


def rotate():
    call_command("rotate_keys", stdout=(said := StringIO()))
    return said.getvalue()


def everything():
    columns = keys.encrypted_columns().items()
    rows = [list(model.objects.order_by("pk").values(*names)) for model, names in columns if model.objects.exists()]
    return rows, {name: read_file(name) for name in stored_files()}


def test_after_rotation_the_new_key_alone_reads_everything(new_key_in_front, settings):
    before = everything()
    for _ in range(2):
        assert "drop the old ones" in rotate()
    settings.ENCRYPTION_KEYS = [NEW_KEY]
    verify_installation()
    assert everything() == before


def test_an_interrupted_rotation_keeps_both_keys_needed_and_is_finished_by_the_next(new_key_in_front, settings):
    before, both = everything(), settings.ENCRYPTION_KEYS
    keys.reencrypt_columns()
    (settings.MEDIA_ROOT / f"{next(stored_files())}.new").write_text("half of a file")
    for one in both:
        settings.ENCRYPTION_KEYS = [one]
        with pytest.raises(ImproperlyConfigured, match="other ENCRYPTION_KEYS"):
            verify_installation()

    settings.ENCRYPTION_KEYS = both
    rotate()

    settings.ENCRYPTION_KEYS = [NEW_KEY]
    assert everything() == before
    assert not list(settings.MEDIA_ROOT.rglob("*.new"))


def test_a_file_that_no_key_opens_is_named_and_the_old_key_is_not_retired(new_key_in_front, settings):
    (settings.MEDIA_ROOT / (name := store_file(b"whole"))).write_text("torn")
    with pytest.raises(CommandError, match=name):
        rotate()
    settings.ENCRYPTION_KEYS = [NEW_KEY]
    with pytest.raises(ImproperlyConfigured):
        verify_installation()


def test_search_works_again_after_a_new_secret_key(new_key_in_front, settings):
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another secret key"
    assert not Task.objects.filter(pan_hash=hash_pan(IDENTITY["pan"])).exists()
    rotate()
    assert Task.objects.filter(pan_hash=hash_pan(IDENTITY["pan"])).exists()
    assert SearchTerm.objects.filter(digest=digest(EMAIL)).exists()


def test_with_one_key_the_command_says_how_to_begin():
    assert "in front of the present one" in rotate()


def test_files_in_a_bucket_are_reencrypted_under_their_own_names(settings, tmp_path, monkeypatch):
    with S3(tmp_path) as s3:
        for variable, value in s3.settings.items():
            monkeypatch.setenv(variable, value)
        bucket = {"BACKEND": "config.backends.s3.BucketStorage", "OPTIONS": {"bucket_name": s3.bucket.name}}
        settings.STORAGES = settings.STORAGES | {"default": bucket}
        name = store_file(b"a page")

        settings.ENCRYPTION_KEYS = [NEW_KEY, *settings.ENCRYPTION_KEYS]
        assert keys.reencrypt_files() == []

        settings.ENCRYPTION_KEYS = [NEW_KEY]
        assert {each: read_file(each) for each in stored_files()} == {name: b"a page"}
