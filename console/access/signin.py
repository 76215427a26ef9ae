"""A staff session starts only after both sign-in steps, so no page has to check for the second."""

import time
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from console.access.models import Authenticator
from core.audit import audit, staff_actor
from core.encryption import keyed_hash
from core.limits import RateLimit, client_address
from core.models import User

PENDING_SIGN_IN = "staff_halfway"  # in the session: who has given their password, which one, and when
ENROLLING = "staff_enrolling"  # in the session: the authenticator whose key it was shown
PENDING_LIFETIME = timedelta(minutes=15)

# The tightest limit is on the pair, so that a stranger at one address cannot lock a member of staff out.
TRIES_BY_A_PAIR = RateLimit("staff-pair", 10, per=timedelta(minutes=15))
TRIES_FOR_A_NAME = RateLimit("staff-name", 60, per=timedelta(hours=1))
TRIES_FROM_AN_ADDRESS = RateLimit("staff-address", 300, per=timedelta(hours=1))


def count_password_try(request: HttpRequest, username: str) -> None:
    name, address = keyed_hash("username", username), client_address(request)
    TRIES_FROM_AN_ADDRESS.spend(address)
    TRIES_BY_A_PAIR.spend(f"{name}:{address}")
    TRIES_FOR_A_NAME.spend(name)


def is_enrolled(user: User) -> bool:
    return Authenticator.objects.filter(user=user, confirmed=True).exists()


def must_enrol(user: User) -> bool:
    return user.is_staff and not settings.IS_LOCAL and not is_enrolled(user)


def await_second_step(request: HttpRequest, user: User) -> None:
    auth.logout(request)
    request.session[PENDING_SIGN_IN] = [user.pk, user.get_session_auth_hash(), time.time()]


def pending_user(request: HttpRequest) -> User | None:
    user_id, password_hash, since = request.session.get(PENDING_SIGN_IN, [None, "", 0])
    if time.time() - since > PENDING_LIFETIME.total_seconds():
        return None
    user = User.objects.filter(pk=user_id, is_staff=True, is_active=True).first()
    return user if user and user.get_session_auth_hash() == password_hash else None


@transaction.atomic
def authenticator_to_enrol(request: HttpRequest, user: User) -> Authenticator:
    """Each browser gets a new key, or someone with only the password could copy the one that its owner enrols."""
    User.objects.select_for_update().get(pk=user.pk)
    Authenticator.objects.filter(user=user, confirmed=False).exclude(pk=request.session.get(ENROLLING)).delete()
    authenticator, _is_new = Authenticator.objects.get_or_create(user=user, defaults={"confirmed": False})
    request.session[ENROLLING] = authenticator.pk
    return authenticator


@transaction.atomic
def accepts_code(user: User, code: str) -> bool:
    """The lock makes guesses that arrive together count one by one."""
    authenticator = Authenticator.objects.select_for_update().filter(user=user).first()
    return authenticator is not None and authenticator.verify_token(code)


def sign_in(request: HttpRequest, user: User) -> None:
    request.session.pop(PENDING_SIGN_IN, None)
    auth.login(request, user)
    request.session.set_expiry(timedelta(hours=settings.STAFF_SESSION_HOURS))
    audit(staff_actor(request), "staff.signed_in", user)


def end_sessions(user: User) -> None:
    for session in Session.objects.iterator():
        if session.get_decoded().get(auth.SESSION_KEY) == str(user.pk):
            session.delete()


def finish_enrolment(request: HttpRequest, user: User) -> None:
    Authenticator.objects.filter(user=user).update(confirmed=True)
    auth.logout(request)
    end_sessions(user)  # a password alone opened them
    sign_in(request, user)
    audit(staff_actor(request), "two_step.enrolled", user)


@transaction.atomic
def reset_two_step(user: User, *, actor: str, reason: str = "") -> None:
    """For a lost phone, which may be signed in too."""
    Authenticator.objects.filter(user=user).delete()
    end_sessions(user)
    audit(actor, "two_step.reset", user, reason=reason)
