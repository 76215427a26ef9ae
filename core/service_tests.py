"""Tries each configured service with a call that costs little or nothing. `manage.py check_services` runs them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings
from django.core.mail import get_connection
from django.utils.module_loading import autodiscover_modules

from core.errors import PermanentError, ServiceError


class Verdict(StrEnum):
    OK = "ok"
    FAILED = "failed"
    NOT_SET_UP = "not set up"


@dataclass(frozen=True)
class Result:
    service: str
    verdict: Verdict
    explanation: str = ""


ServiceTest = Callable[[], Iterable[Result]]
_service_tests: list[ServiceTest] = []


def service_test(check: ServiceTest) -> ServiceTest:
    """Registers a function in an app's `service_tests` module."""
    _service_tests.append(check)
    return check


def run_service_tests() -> Iterator[Result]:
    autodiscover_modules("service_tests")
    for check in _service_tests:
        yield from check()


def try_service(service: str, call: Callable[[], object]) -> Result:
    try:
        call()
    except ServiceError as error:
        return Result(service, Verdict.FAILED, str(error))
    return Result(service, Verdict.OK)


@service_test
def check_email() -> Iterator[Result]:
    if settings.EMAIL_URL:
        yield try_service("Email", connect_to_mail_server)
    else:
        yield Result("Email", Verdict.NOT_SET_UP, "Emails are written to a folder. Set EMAIL_URL to send them.")


def connect_to_mail_server() -> None:
    try:
        with get_connection():
            pass
    except OSError as error:
        raise PermanentError(f"Could not sign in to the mail server: {error}") from error
