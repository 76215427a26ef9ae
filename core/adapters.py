"""What the adapters to JSON services share: timeouts, and turning each failure into an error that says what to do."""

import hmac
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import requests
from requests.auth import AuthBase
from urllib3 import Retry
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, NewConnectionError, ProxyError

from core.errors import PermanentError, ServiceError, TemporaryError, UnknownOutcome

T = TypeVar("T")

CONNECT_TIMEOUT = 5.0
READ_TIMEOUT = 20.0
LONGEST_WAIT_S = 24 * 3600  # whatever Retry-After asks for
# What reading JSON of the wrong shape raises.
MALFORMED = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)


class ServiceRefused(PermanentError):
    """The service understood the request and did not act on it. `detail` is its reason, as far as is safe to log."""

    def __init__(self, message: str, *, detail: str) -> None:
        super().__init__(message)
        self.detail = detail


class CannotServe(PermanentError):
    """The service works, but will never take this case. Nothing was billed, and someone else must do the work."""


class JsonService:
    """The base of an adapter. Each call has its own connection, so a stale one never looks like a lost answer."""

    name: str

    def __init__(self, base_url: str, *, timeout: float = READ_TIMEOUT, auth: AuthBase | None = None) -> None:
        self._base_url = base_url.rstrip("/")
        self._timeout = timeout
        self._auth = auth

    def _headers(self) -> dict[str, str]:
        """Headers for every request."""
        return {}

    def _explain(self, body: Any) -> str:
        """The part of an error's body that is safe to log."""
        raise NotImplementedError

    def _error(self, response: requests.Response, detail: str, *, paid: bool) -> ServiceError:
        status = response.status_code
        message = f"{self.name} answered {status}: {detail}" if detail else f"{self.name} answered {status}"
        if status in (408, 429) or (status >= 500 and not paid):
            return TemporaryError(message, retry_after=retry_after(response.headers))
        return UnknownOutcome(message) if status >= 500 else ServiceRefused(message, detail=detail)

    def _call(
        self,
        method: str,
        path: str,
        read: Callable[[Any], T],
        *,
        params: Mapping[str, str | int] | None = None,
        json: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        paid: bool = False,
    ) -> T:
        """Make one request and return what `read` makes of its JSON. `paid` marks a call that a repeat would bill."""
        no_answer = UnknownOutcome if paid else TemporaryError
        # The errors below drop their causes, which can quote a header's secret or a person's details.
        try:
            response = requests.request(
                method,
                self._base_url + path,
                params=params,
                json=json,
                headers={**self._headers(), **(headers or {})},
                auth=self._auth,
                timeout=(CONNECT_TIMEOUT, self._timeout),
                allow_redirects=False,
            )
        except ValueError:
            raise PermanentError(f"The address or credentials for {self.name} are malformed") from None
        except requests.RequestException as error:
            if _was_never_sent(error):
                raise TemporaryError(f"{self.name} could not be reached") from None
            raise no_answer(f"{self.name} gave no answer ({type(error).__name__})") from None

        if not 200 <= response.status_code < 300:
            detail = ""
            with suppress(*MALFORMED):
                detail = self._explain(response.json())
            raise self._error(response, detail, paid=paid)
        try:
            return read(response.json())
        except MALFORMED:
            raise no_answer(f"{self.name}'s answer could not be read") from None


def _was_never_sent(error: requests.RequestException) -> bool:
    reason = getattr(error.args[0], "reason", None) if error.args else None
    return isinstance(reason, ConnectTimeoutError | NewConnectionError | ProxyError)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds, whether it was given so or as a date."""
    try:
        return Retry(retry_after_max=LONGEST_WAIT_S).parse_retry_after(headers.get("Retry-After", ""))
    except (InvalidHeader, ValueError):
        return None


def required(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    """Read a member of a JSON object, refusing one of another type."""
    value = data[key]
    if type(value) is not kind:
        raise TypeError(f"{key} is not {kind.__name__}")
    return value


def secrets_match(given: str, expected: str) -> bool:
    """Compare in constant time. `given` may be any text at all."""
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def environment_url(base_url: str, *, is_test: bool, test_url: str, live_url: str) -> str:
    """A provider's address. The other environment's is refused, so that simulated and real checks never mix."""
    own, other = (test_url, live_url) if is_test else (live_url, test_url)
    if base_url.rstrip("/") == other:
        raise ValueError(f"{other} is not a {'test' if is_test else 'live'} address")
    return base_url or own
