"""What was emailed or erased under one SECRET_KEY, after it has been replaced."""

from io import StringIO
from uuid import uuid4

import pytest
from django.core import signing
from django.core.management import call_command
from django.utils.crypto import salted_hmac

from core.installation import verify_installation
from core.models import SignInLink
from core.signin import account_for, confirm_code, make_sign_in_link, send_code
from employers.models import ErasedAddress, InvitationLink
from tests.bgv.journey import EMAIL
from tests.core.test_signin import signed_in_as
from tests.employers.conftest import own_files  # noqa: F401
from tests.employers.employer import Employer, link_for

pytestmark = pytest.mark.django_db


def add_new_key(settings):
    verify_installation()
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], uuid4().hex
    verify_installation()


def replace_key(settings):
    add_new_key(settings)
    call_command("rotate_keys", stdout=StringIO())
    settings.SECRET_KEY_FALLBACKS = []
    verify_installation()


def replace_key_twice(settings):
    replace_key(settings)
    replace_key(settings)


def sign_in_link():
    return make_sign_in_link(account_for(EMAIL), "/")


def invitation_link():
    Employer().confirms().invites()
    return link_for(EMAIL)


def store_as_in_0_2_0(url):
    token = url.split("/")[-2]
    for model, purpose in [(SignInLink, "link"), (InvitationLink, "invitation")]:
        model.objects.update(digest=salted_hmac(purpose, token, algorithm="sha256").hexdigest())


@pytest.mark.parametrize("change", [add_new_key, replace_key_twice])
@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("make_link", [sign_in_link, invitation_link])
def test_a_link_still_opens(client, settings, make_link, is_old, change):
    url = make_link()
    if is_old:
        store_as_in_0_2_0(url)
    change(settings)
    client.post(url)
    assert signed_in_as(client) == EMAIL


@pytest.mark.parametrize("change", [add_new_key, replace_key_twice])
def test_a_code_still_confirms_and_an_erased_address_stays_erased(settings, change):
    conversation_id, organisation_id = uuid4(), uuid4()
    code = send_code(EMAIL, conversation_id)
    ErasedAddress.remember(organisation_id, [EMAIL])
    change(settings)
    assert confirm_code(code, conversation_id).email == EMAIL
    assert ErasedAddress.among(organisation_id, [EMAIL, "other@example.com"]) == [EMAIL]


def test_a_retired_key_verifies_no_signature(settings):
    signed = signing.Signer().sign("a cookie")
    replace_key(settings)
    with pytest.raises(signing.BadSignature):
        signing.Signer().unsign(signed)
