"""An address is confirmed once its owner has entered a code sent to it. After that, links sent there sign them in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string

from core.digits import in_ascii_digits
from core.email import queue_email
from core.encryption import keyed_hash
from core.limits import RateLimit, RateLimited
from core.models import Email, EmailCode, SignInLink, User
from core.models.keys import hashing_keys
from core.visitors import redirect_as

CODE_EMAIL = "core/emails/code.txt"
SIGN_IN_EMAIL = "core/emails/sign_in.txt"
CODE_LIFETIME = timedelta(minutes=15)
CODE_TRIES = 5
CODES_FROM_A_CONVERSATION = RateLimit("codes-from", 10, per=timedelta(hours=1))
CODE_REQUESTS_FOR_A_MAILBOX = RateLimit("codes-for", 10, per=timedelta(hours=1))

# These keep a mailbox from being flooded. They are separate, so that asking for one kind cannot block another.
CODES_TO_A_MAILBOX = RateLimit("codes-to", 30, per=timedelta(hours=1))
SIGN_IN_LINKS_TO_A_MAILBOX = RateLimit("sign-in-links-to", 10, per=timedelta(hours=1))
OTHER_EMAILS_TO_A_MAILBOX = RateLimit("emails-to", 10, per=timedelta(hours=1))

# Other apps register these. Each gives the paths of the chats in which an address was typed, and not confirmed.
unconfirmed_chat_finders: list[Callable[[str], Iterable[str]]] = []
link_followed = Signal()  # with the `request`, the `user` whose address it proved, and its `destination`


def mailbox_of(address: str, key: str | None = None) -> str:
    """A hash that is equal for addresses that reach one mailbox. Only for limits: each has an account of its own."""
    name, _at, domain = address.lower().rpartition("@")
    name = name.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        name, domain = name.replace(".", ""), "gmail.com"
    return keyed_hash("email", f"{name}@{domain}", key)


def count_email_to(address: str) -> None:
    """For what an employer, or the holder of an earlier link, asks us to send. Raises RateLimited."""
    OTHER_EMAILS_TO_A_MAILBOX.spend(mailbox_of(address))


def send_code(email: str, conversation_id: UUID, client_address: str = "") -> str:
    """Replaces the conversation's earlier code. The code is returned so that the sandbox can show it."""
    # These two are per network address and come first, so that one stranger cannot use up the mailbox's limit.
    CODES_FROM_A_CONVERSATION.spend(f"{client_address}:{conversation_id}")
    CODE_REQUESTS_FOR_A_MAILBOX.spend(f"{client_address}:{mailbox_of(email)}")
    CODES_TO_A_MAILBOX.spend(mailbox_of(email))
    code, expires_at = get_random_string(6, "0123456789"), timezone.now() + CODE_LIFETIME
    EmailCode(conversation_id, email, keyed_hash("code", code), expires_at=expires_at).save()
    queue_email(email, CODE_EMAIL, {"code": code}, conversation_id=conversation_id, expires_at=expires_at)
    return code


def latest_code_email(conversation_id: UUID) -> Email | None:
    return Email.objects.filter(conversation_id=conversation_id, template=CODE_EMAIL).order_by("pk").last()


def refused_code_address(conversation_id: UUID) -> str | None:
    email = latest_code_email(conversation_id)
    return email.recipient if email and email.refused_at else None


def confirm_code(code: str, conversation_id: UUID) -> User | None:
    """The account of the code's address, or None. Steps use `chat.email_codes`, which knows if the code was shown."""
    usable = EmailCode.objects.filter(pk=conversation_id, tries__lt=CODE_TRIES, expires_at__gt=timezone.now())
    sent = usable.first()
    if sent is None:
        return None
    code = in_ascii_digits("".join(code.split()))
    if not any(constant_time_compare(sent.digest, keyed_hash("code", code, key)) for key in hashing_keys()):
        usable.update(tries=sent.tries + 1)
        return None
    sent.delete()
    return account_for(sent.email)


def accounts() -> QuerySet[User]:
    """Staff are left out, so an email can never stand in for a password and a second factor."""
    return User.objects.filter(is_staff=False, email__gt="")


def account_for(email: str) -> User:
    fresh = {"username": uuid4().hex, "password": make_password(None)}
    return accounts().get_or_create(email=email.lower(), defaults=fresh)[0]


def make_sign_in_link(user: User, destination: str) -> str:
    """An address to put in an email to this user. It works once."""
    link, url = SignInLink.build(user=user, destination=destination)
    link.save()
    return url


def email_with_link(
    user: User, destination: str, template: str, context: dict[str, Any], *, conversation_id: UUID | None = None
) -> None:
    """The template gets a sign-in `link`."""
    expires_at = timezone.now() + SignInLink.LIFETIME
    context = context | {"link": make_sign_in_link(user, destination)}
    queue_email(user.email, template, context, conversation_id=conversation_id, expires_at=expires_at)


def send_sign_in_link(user: User, destination: str) -> None:
    email_with_link(user, destination, SIGN_IN_EMAIL, {})


def request_sign_in_link(email: str, destination: str) -> None:
    """Never tells whether there is an account. Only sent emails count, so at the limit the owner has some to use.

    A chat may hold a mistyped address, so the mailbox alone does not open it: `destination` must be that chat.
    """
    user = accounts().filter(email=email).first()
    chats = tuple(path for find in unconfirmed_chat_finders for path in find(email))
    if not (user.is_active if user else chats):
        return
    leads_to_chat = destination.startswith(chats)
    context = {"has_other_chat": bool(chats) and not leads_to_chat}
    with suppress(RateLimited), transaction.atomic():
        SIGN_IN_LINKS_TO_A_MAILBOX.spend(mailbox_of(email))
        if user or leads_to_chat:
            email_with_link(user or account_for(email), destination, SIGN_IN_EMAIL, context)
        else:
            queue_email(email, SIGN_IN_EMAIL, context)


def find_link(token: str) -> SignInLink | None:
    links = SignInLink.objects.filter(user__is_staff=False, user__is_active=True).select_related("user")
    return links.with_token(token).first()


def sign_in(request: HttpRequest, account: User, visitor: UUID, destination: str) -> HttpResponse:
    """Every sign-in ends here, with `visitor` from `visitor_for`. It replaces whoever was signed in."""
    auth.login(request, account)
    return redirect_as(request, visitor, destination)
