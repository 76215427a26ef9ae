import re
from uuid import uuid4

import pytest
from django.utils import timezone

from core.limits import RateLimited
from core.models import Email, EmailCode, SignInLink, User
from core.signin import account_for, confirm_code, count_email_to, make_sign_in_link, send_code
from tests.dialogue import run_jobs

pytestmark = pytest.mark.django_db
CONVERSATION = uuid4()


def signed_in_as(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).values_list("email", flat=True).first()


def emailed_link(mailoutbox):
    run_jobs()
    return re.search(r"http\S+", mailoutbox[-1].body).group()


def test_the_emailed_code_confirms_the_address_once(mailoutbox):
    send_code("Asha@example.com", CONVERSATION)
    run_jobs()
    code = re.search(r"\d{6}", mailoutbox[0].body).group()
    assert confirm_code(code, uuid4()) is None
    assert confirm_code(f"{code[:3]} {code[3:]}", CONVERSATION).email == "asha@example.com"
    assert confirm_code(code, CONVERSATION) is None


def test_five_wrong_guesses_spend_a_code():
    code = send_code("asha@example.com", CONVERSATION)
    assert [confirm_code("wrong", CONVERSATION) for _ in range(5)] == [None] * 5
    assert confirm_code(code, CONVERSATION) is None


def test_a_code_expires():
    code = send_code("asha@example.com", CONVERSATION)
    EmailCode.objects.update(expires_at=timezone.now())
    assert confirm_code(code, CONVERSATION) is None


def test_an_address_cannot_be_flooded_with_codes(settings):
    settings.RATE_LIMIT_SCALE = 1
    for _ in range(10):
        send_code("asha@example.com", uuid4())
    with pytest.raises(RateLimited):
        send_code("ASHA@example.com", uuid4())


@pytest.mark.parametrize("alias", ["asha.rao+{}@gmail.com", "AshaRao+{}+x@googlemail.com"])
def test_aliases_of_one_mailbox_are_one_recipient(settings, alias):
    settings.RATE_LIMIT_SCALE = 1
    for number in range(10):
        send_code(alias.format(number), uuid4())
    with pytest.raises(RateLimited):
        send_code("a.sharao@gmail.com", uuid4())
    send_code("asha.rao@example.com", uuid4())


def ask_from_many_places(client, email):
    return [client.post("/sign-in/", {"email": email}, REMOTE_ADDR=f"192.0.2.{n}").status_code for n in range(12)]


def test_a_strangers_sign_in_requests_neither_flood_an_address_nor_block_its_verification(client, settings):
    settings.RATE_LIMIT_SCALE = 1
    account_for("asha@example.com")
    assert ask_from_many_places(client, "asha@example.com") == [200] * 12
    assert Email.objects.count() == 10
    assert confirm_code(send_code("asha@example.com", CONVERSATION), CONVERSATION)
    count_email_to("asha@example.com")


def test_requests_that_send_nothing_do_not_keep_the_owner_from_signing_in(client, settings, mailoutbox):
    settings.RATE_LIMIT_SCALE = 1
    account_for("asha@example.com")
    ask_from_many_places(client, "asha+1@example.com")
    client.post("/sign-in/", {"email": "asha@example.com"})
    assert client.post(emailed_link(mailoutbox)).url == "/"


def test_one_client_may_ask_ten_times_for_a_mailbox(client, settings):
    settings.RATE_LIMIT_SCALE = 1
    answers = [client.post("/sign-in/", {"email": f"asha+{number}@example.com"}) for number in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]


@pytest.mark.parametrize(
    ("wanted", "destination"),
    [
        ("/your-data/?a=b", "/your-data/?a=b"),
        ("/é", "/%C3%A9"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/\\elsewhere.example/", "/%5Celsewhere.example/"),
        ("chat:home", "/"),
        ("/" + "a" * 200, "/"),
    ],
)
def test_a_link_leads_only_to_a_path_on_this_site(client, mailoutbox, wanted, destination):
    account_for("asha@example.com")
    client.post("/sign-in/", {"email": "asha@example.com", "next": wanted})
    assert client.post(emailed_link(mailoutbox)).url == destination


def test_an_email_never_signs_anyone_in_as_staff(admin_user):
    assert account_for(admin_user.email) != admin_user


def test_a_link_is_spent_by_its_button_and_not_by_a_visit(client):
    link = make_sign_in_link(account_for("asha@example.com"), "/new/")
    assert client.get(link).status_code == 200
    assert signed_in_as(client) is None
    assert client.post(link).url == "/new/"
    assert signed_in_as(client) == "asha@example.com"


@pytest.mark.parametrize("column", ["spent_at", "expires_at"])
def test_a_spent_or_expired_link_sends_a_new_one(client, mailoutbox, column):
    link = make_sign_in_link(account_for("asha@example.com"), "/new/")
    SignInLink.objects.update(**{column: timezone.now()})
    assert "sent a new one" in client.post(link).text
    assert signed_in_as(client) is None
    assert client.post(emailed_link(mailoutbox)).url == "/new/"


def test_asking_for_a_link_does_not_tell_who_has_an_account(client, mailoutbox):
    account_for("asha@example.com")
    pages = [client.post("/sign-in/", {"email": email}).text for email in ("Asha@example.com", "nobody@example.com")]
    assert pages[0] == pages[1]
    client.post(emailed_link(mailoutbox))
    assert (signed_in_as(client), len(mailoutbox)) == ("asha@example.com", 1)
    client.post("/sign-out/")
    assert signed_in_as(client) is None
