from datetime import date

import pytest
from cryptography.fernet import Fernet
from django.core.exceptions import FieldError
from hypothesis import given
from hypothesis import strategies as st

from core.encryption import EncryptedDateField, EncryptedField, WrongKey, decrypt
from core.files import read_file, store_file
from core.models import Email

json_values = st.recursive(
    st.booleans() | st.integers() | st.text(), lambda v: st.lists(v) | st.dictionaries(st.text(), v)
)


@given(json_values)
def test_any_value_comes_back_with_its_type(value):
    field = EncryptedField()
    assert repr(field.from_db_value(field.get_prep_value(value))) == repr(value)


def test_a_date_comes_back_as_a_date():
    field = EncryptedDateField()
    assert field.from_db_value(field.get_prep_value(date(1994, 3, 8))) == date(1994, 3, 8)


def test_a_wrong_key_is_a_loud_error():
    with pytest.raises(WrongKey):
        decrypt(Fernet(Fernet.generate_key()).encrypt(b"secret"))


def test_searching_an_encrypted_column_is_an_error_and_not_an_empty_result():
    with pytest.raises(FieldError):
        Email.objects.filter(subject="Hello")


def test_a_stored_file_is_unreadable_on_disk(settings):
    name = store_file(b"a picture of a card")
    assert b"picture" not in (settings.MEDIA_ROOT / name).read_bytes()
    assert read_file(name) == b"a picture of a card"
