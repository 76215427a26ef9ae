import traceback

import pytest

from core.adapters import JsonService, required
from core.errors import PermanentError, TemporaryError, UnknownOutcome
from tests.standins.server import Response, StandIn


class Counter(StandIn):
    def answer(self, request):
        return Response({"count": len(self.requests)})


class CounterService(JsonService):
    name = "Counter"

    def count(self, **options):
        return self._call("POST", "/count", lambda body: required(body, "count", int), **options)

    def _explain(self, body):
        return body["code"]


@pytest.fixture
def counter():
    with Counter() as stand_in:
        yield stand_in


@pytest.fixture
def service(counter):
    return CounterService(counter.url, timeout=0.2)


@pytest.mark.parametrize(("paid", "expected"), [(False, TemporaryError), (True, UnknownOutcome)])
@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(lambda counter: counter.hang(), id="silence"),
        pytest.param(lambda counter: counter.drop_answer(), id="dropped"),
        pytest.param(lambda counter: counter.fail(504, b"<h1>Timeout</h1>"), id="server error"),
        pytest.param(lambda counter: counter.fail(200, b"<h1>Hello</h1>"), id="not JSON"),
        pytest.param(lambda counter: counter.fail(200, {"count": "1"}), id="wrong shape"),
    ],
)
def test_a_call_with_no_clear_answer_may_be_repeated_only_if_it_is_free(counter, service, fault, paid, expected):
    fault(counter)
    with pytest.raises(expected):
        service.count(paid=paid)
    assert len(counter.requests) == 1


def test_a_paid_call_that_was_never_sent_may_be_repeated(counter, service):
    counter.close()
    with pytest.raises(TemporaryError, match="could not be reached"):
        service.count(paid=True)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("9" * 30, 86400), ("soon", None), ("-1", None)],
)
def test_a_throttled_call_may_be_repeated_after_the_wait_it_was_given(counter, service, header, seconds):
    counter.fail(429, headers={"Retry-After": header})
    with pytest.raises(TemporaryError) as caught:
        service.count(paid=True)
    assert caught.value.retry_after == seconds


def test_a_refusal_quotes_only_the_safe_part_of_the_answer(counter, service):
    counter.fail(400, {"code": "bad_name", "message": "Asha Verma is not a name"})
    with pytest.raises(PermanentError, match=r"^Counter answered 400: bad_name$"):
        service.count()


def test_a_redirect_is_not_followed(counter, service):
    counter.fail(307, headers={"Location": f"{counter.url}/elsewhere"})
    with pytest.raises(PermanentError):
        service.count()
    assert len(counter.requests) == 1


def test_a_malformed_secret_stays_out_of_the_traceback(service):
    headers = {"x-secret": "hunter2\n"}
    with pytest.raises(PermanentError) as caught:
        service.count(headers=headers, paid=True)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
