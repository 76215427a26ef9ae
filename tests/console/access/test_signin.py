from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django_otp.oath import totp

from console.access.models import Authenticator
from core.models import AuditEntry, User
from tests.console.staff import INBOX, PASSWORD, hire, signed_in


@pytest.fixture
def meera(db):
    return hire("support", "meera")


@pytest.fixture
def app(meera):
    return Authenticator.objects.create(user=meera)


def code_of(app, steps_ahead=0):
    return f"{totp(bytes.fromhex(app.key), drift=steps_ahead):06}"


def gives_password(client, password=PASSWORD, query="", **request):
    return client.post(f"/admin/login/{query}", {"username": "meera", "password": password}, **request)


def gives_code(code):
    client = Client()
    client.post(gives_password(client).url, {"code": code})
    return client


def is_in(client):
    return client.get(INBOX).status_code == 200


def test_on_ones_own_machine_a_password_is_enough_until_one_enrols(meera, client):
    assert gives_password(client, query=f"?next={INBOX}").url == INBOX
    assert is_in(client)
    assert AuditEntry.objects.get().action == "staff.signed_in"


@pytest.mark.parametrize("elsewhere", ["https://elsewhere.example/", "//elsewhere.example/", "admin:logout"])
def test_signing_in_leads_nowhere_else(meera, client, elsewhere):
    assert gives_password(client, query=f"?next={elsewhere}").url == "/admin/"


def test_a_wrong_password_or_a_persons_account_is_refused_in_the_same_words(meera, client):
    assert "do not match a staff account" in gives_password(client, "wrong").text
    User.objects.update(is_staff=False)
    assert "do not match a staff account" in gives_password(client).text


def test_guessing_is_throttled_without_locking_the_owner_out(meera, client, settings):
    settings.RATE_LIMIT_SCALE = 1
    assert 429 in {gives_password(client, "wrong").status_code for _ in range(21)}
    assert gives_password(client, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_after_enrolment_a_password_alone_opens_nothing(app, client):
    gives_password(client)
    assert not is_in(client)
    assert "_auth_user_id" not in client.session
    assert client.get("/admin/two-step/", follow=True).redirect_chain[-1][0].startswith("/admin/login/")


def test_a_code_works_once(app):
    code = code_of(app)
    assert is_in(gives_code(code))
    assert not is_in(gives_code(code))


def test_a_code_is_no_use_without_the_password(app, client):
    client.post("/admin/login/code/", {"code": code_of(app)})
    assert not is_in(client)


def test_wrong_codes_make_even_the_right_one_wait(app):
    assert not is_in(gives_code("wrong"))
    Authenticator.objects.update(throttling_failure_count=10)
    assert not is_in(gives_code(code_of(app)))


def test_a_recovery_code_works_once_however_it_is_typed(app):
    code = app.recovery_codes[0]
    assert is_in(gives_code(f"{code[:5]}-{code[5:]}".upper()))
    assert not is_in(gives_code(code))


def test_the_key_and_recovery_codes_are_encrypted_at_rest(app):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM console_authenticator")
        stored = str(cursor.fetchall())
    assert not any(secret in stored for secret in [app.key, *app.recovery_codes])


def test_once_public_staff_must_enrol_and_older_sessions_end(meera, client, settings):
    earlier = signed_in(meera)
    settings.IS_LOCAL = False
    assert not is_in(earlier)

    page = client.get(enrolment := gives_password(client).url)
    app = Authenticator.objects.get()
    assert app.setup_key in page.text
    assert not is_in(client)

    assert app.recovery_codes[0][:5] in client.post(enrolment, {"code": code_of(app)}).text
    assert is_in(client)
    assert not is_in(earlier)
    assert app.setup_key not in client.get("/admin/two-step/", follow=True).text


def test_no_two_browsers_are_shown_the_same_key(meera, client, settings):
    settings.IS_LOCAL, onlooker = False, Client()
    gives_password(onlooker)
    key = client.get(gives_password(client).url).context["app"].setup_key
    assert key in client.get("/admin/two-step/").text
    assert key not in onlooker.get("/admin/two-step/").text


def test_a_password_that_has_since_been_changed_counts_for_nothing(meera, client, settings):
    settings.IS_LOCAL = False
    enrolment = gives_password(client).url
    meera.set_password("another long password")
    meera.save()
    assert client.get(enrolment).url.startswith("/admin/login/")


def test_a_new_phone_takes_the_password_and_retires_the_old_one(app, meera):
    client, lost_phone = signed_in(meera), signed_in(meera)
    assert "not your password" in client.post("/admin/two-step/new-phone/", {"password": "wrong"}).text

    client.post("/admin/two-step/new-phone/", {"password": PASSWORD}, follow=True)
    new = Authenticator.objects.get()
    client.post("/admin/two-step/", {"code": code_of(new)})

    assert (new.key != app.key, is_in(client), is_in(lost_phone)) == (True, True, False)


def test_the_operator_can_reset_a_lost_phone(app, meera):
    lost_phone = signed_in(meera)
    call_command("reset_two_step", "meera", stdout=StringIO())
    assert (Authenticator.objects.exists(), is_in(lost_phone)) == (False, False)
    with pytest.raises(CommandError, match="No member of staff"):
        call_command("reset_two_step", "nobody")
