import gc
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.gemini.adapter import ATTEMPTS, Gemini, Prompt
from onboarding.gemini.results import GeminiError, Reason, Usage
from onboarding.gemini.wire import Reply
from tests.standins.gemini import API_KEY, DROP, REDIRECT, SUGGESTIONS, GeminiStandIn, error, error_event, event

PROMPT = Prompt("gemini-4-hydrogen", "Research Café Nord", system="Be brief")
HURRIED = replace(PROMPT, timeout=0.4)
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
BILLED = Usage(input_tokens=20, output_tokens=45)
OLD_BAD_KEY = {"error": {"code": 400, "status": "INVALID_ARGUMENT", "details": [{"reason": "API_KEY_INVALID"}]}}
OLD_DAILY_QUOTA = {
    "error": {
        "code": 429,
        "status": "RESOURCE_EXHAUSTED",
        "details": [{"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]}, {"retryDelay": "7s"}],
    }
}


@pytest.fixture
def google():
    with GeminiStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def gemini(google):
    return Gemini(API_KEY, google.url, first_wait=0.001)


@pytest.fixture(params=["whole", "streamed"])
def ask(request, gemini):
    if request.param == "whole":
        return gemini.text
    return lambda prompt: gemini.stream(prompt, lambda text: None, search=True)


def failure(call, *args):
    with pytest.raises(GeminiError) as caught:
        call(*args)
    return caught.value


def test_a_call_stores_nothing_at_google_and_reports_its_usage(google, gemini):
    google.reply("Hello")
    result = gemini.text(PROMPT)
    assert (result.text, result.usage) == ("Hello", BILLED)
    sent = google.requests[0].json
    assert (sent["model"], sent["system_instruction"], sent["store"]) == ("gemini-4-hydrogen", "Be brief", False)
    assert sent["generation_config"] == {"thinking_level": "low", "max_output_tokens": 8192}


def test_the_sdk_is_not_imported_until_the_first_call():
    code = "import sys, onboarding.gemini.adapter as a; a.Gemini('key'); print('google.genai' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_given_key_outranks_one_in_the_environment(google, gemini, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "someone-elses")
    google.reply("Hello")
    assert gemini.text(PROMPT).text == "Hello"


@pytest.mark.parametrize("key", ["", "wrong", f"“{API_KEY}”"])
def test_a_missing_wrong_or_garbled_key_is_a_bad_key(google, key):
    assert failure(Gemini(key, google.url).text, PROMPT).reason == Reason.BAD_KEY


def test_structured_output_is_parsed_and_never_searches(google, gemini):
    google.reply({"city": "Malmö"})
    assert gemini.structured(PROMPT, SCHEMA).data == {"city": "Malmö"}
    assert google.requests[0].json["response_format"]["schema"] == SCHEMA
    assert "tools" not in google.requests[0].json


def test_json_that_stops_half_way_fails_once_and_keeps_its_usage(google, gemini):
    google.reply('{"city": "Mal')
    failed = failure(gemini.structured, PROMPT, SCHEMA)
    assert (failed.reason, failed.usage, len(google.requests)) == (Reason.NOT_JSON, BILLED, 1)


def test_text_is_delivered_before_the_rest_is_written(google, gemini):
    gate, pieces = threading.Event(), []
    google.reply("Café Nord ", gate, b": ping\n\n", event("something.new"), "roasts coffee.")

    def on_text(text):
        pieces.append(text)
        gc.collect()  # a collected client would close the stream
        gate.set()

    assert gemini.stream(PROMPT, on_text).text == "Café Nord roasts coffee."
    assert pieces == ["Café Nord ", "roasts coffee."]
    assert "tools" not in google.requests[0].json


def test_citations_land_on_their_sentences_in_any_script(google, ask):
    sentences = ["Café Nord is in Malmö.", "यह कॉफ़ी भूनता है।", "東京にも店がある ☕🎉."]
    google.reply(*(f"{sentence} " for sentence in sentences), cite=dict.fromkeys(sentences, "cafenord.example"))
    result = ask(PROMPT)
    assert [result.text[citation.start : citation.end] for citation in result.citations] == sentences
    assert (result.citations[0].url, result.citations[0].title) == (REDIRECT + "cafenord.example", "cafenord.example")
    assert (result.suggestions_html, result.usage.searches) == (SUGGESTIONS, 1)


@pytest.mark.parametrize(
    "annotation",
    [
        {"url": "https://a.example", "start_index": 2, "end_index": 999},
        {"url": "https://a.example", "start_index": 4, "end_index": 2},
        {"url": "https://a.example", "start_index": -3, "end_index": 2},
        {"url": "https://a.example"},
        {"url": "javascript:alert(1)", "end_index": 2},
        {"end_index": 2},
    ],
)
def test_a_citation_with_no_place_or_no_web_address_is_left_out(google, ask, annotation):
    google.reply("Hello", annotations=[{"type": "url_citation", **annotation}])
    assert ask(PROMPT).citations == ()


@pytest.mark.parametrize("queries", [[], ["Café Nord", "Café Nord Malmö"]])
def test_an_answer_without_sources_has_no_citations(google, ask, queries):
    google.reply("Café Nord roasts coffee.", queries=queries)
    result = ask(PROMPT)
    assert (result.citations, result.usage.searches) == ((), len(queries))


@given(st.text(), st.text(), st.text(min_size=1).filter(str.strip), st.text())
def test_byte_offsets_in_any_block_become_character_offsets(earlier_block, before, passage, after):
    start, end = len(before.encode()), len((before + passage).encode())
    note = {"url": "https://a.example", "start_index": start, "end_index": end}
    blocks = [
        {"type": "text", "text": earlier_block},
        {"type": "text", "text": before + passage + after, "annotations": [note]},
    ]
    reply = Reply()
    reply.add_interaction({"status": "completed", "steps": [{"type": "model_output", "content": blocks}]})
    [citation] = reply.result().citations
    assert (citation.start, reply.text[citation.start : citation.end]) == (len(earlier_block + before), passage)


@pytest.mark.parametrize(
    ("status", "body", "reason"),
    [
        (400, error("invalid_request"), Reason.BAD_REQUEST),
        (400, error("prohibited_content"), Reason.BLOCKED),
        (400, OLD_BAD_KEY, Reason.BAD_KEY),
        (400, [OLD_BAD_KEY], Reason.BAD_KEY),
        (401, error("authentication"), Reason.BAD_KEY),
        (402, error("payment_required"), Reason.NO_BILLING),
        (402, {"error": {"code": 402, "status": "RESOURCE_EXHAUSTED"}}, Reason.NO_BILLING),
        (400, error("failed_precondition"), Reason.NO_BILLING),
        (400, {"error": {"code": 400, "status": "FAILED_PRECONDITION"}}, Reason.NO_BILLING),
        (403, error("permission_denied"), Reason.BAD_KEY),
        (404, error("model_not_found"), Reason.UNKNOWN_MODEL),
        (429, error("quota_exceeded"), Reason.QUOTA_SPENT),
        (429, OLD_DAILY_QUOTA, Reason.QUOTA_SPENT),
    ],
)
def test_a_lasting_refusal_is_named_and_not_retried(google, ask, status, body, reason):
    google.fail(status, body)
    assert (failure(ask, PROMPT).reason, len(google.requests)) == (reason, 1)


@pytest.mark.parametrize(
    ("status", "body", "content_type"),
    [
        (429, error("rate_limit_exceeded"), "application/json"),
        (500, error("api_error"), "application/json"),
        (503, error("service_unavailable"), "application/json"),
        (502, b"<h1>Bad gateway</h1>", "text/html"),
        (200, b"<h1>Sign in to the proxy</h1>", "text/html"),
        (200, b"not JSON", "application/json"),
    ],
)
def test_a_passing_fault_is_retried(google, ask, status, body, content_type):
    google.fail(status, body, headers={"Content-Type": content_type})
    google.reply("Hello")
    assert (ask(PROMPT).text, len(google.requests)) == ("Hello", 2)


def test_a_dropped_connection_is_retried(google, ask):
    google.drop_answer()
    google.reply("Hello")
    assert ask(PROMPT).text == "Hello"


def test_retries_are_limited(google, ask):
    google.refuse(503, "service_unavailable", times=10)
    assert (failure(ask, PROMPT).reason, len(google.requests)) == (Reason.UNAVAILABLE, ATTEMPTS)


def test_a_wait_that_would_pass_the_deadline_is_not_begun(google, ask):
    google.refuse(429, "rate_limit_exceeded", headers={"Retry-After": "600"})
    assert (failure(ask, PROMPT).reason, len(google.requests)) == (Reason.RATE_LIMITED, 1)


def test_silence_ends_at_the_deadline_and_no_short_timeout_is_sent_to_google(google, ask):
    google.hang()
    assert failure(ask, HURRIED).reason == Reason.TIMED_OUT
    assert not any("X-Server-Timeout" in request.headers for request in google.requests)


@pytest.mark.parametrize("filler", ["more ", b": ping\n\n"])
def test_a_stream_that_never_ends_stops_at_the_deadline(google, gemini, filler):
    google.reply(*[filler, 0.02] * 500)
    assert failure(gemini.stream, HURRIED, lambda text: None).reason == Reason.TIMED_OUT


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("", "completed", Reason.EMPTY),
        (" \n", "completed", Reason.EMPTY),
        ("", "failed", Reason.BLOCKED),
        ("", "incomplete", Reason.CUT_OFF),
        ("Half a", "incomplete", Reason.CUT_OFF),
        ("Half a", "requires_continuation", Reason.CUT_OFF),
        ("Half a", "budget_exceeded", Reason.CUT_OFF),
    ],
)
def test_a_blocked_empty_or_cut_off_reply_fails_and_keeps_its_usage(google, ask, text, status, reason):
    google.reply(text, status=status)
    failed = failure(ask, PROMPT)
    assert (failed.reason, failed.usage, len(google.requests)) == (reason, BILLED, 1)


@pytest.mark.filterwarnings("ignore:Interaction stopped before completion")
def test_an_offer_to_continue_is_not_taken_up(google, gemini):
    google.fail(200, {"id": "i1", "status": "requires_continuation", "continuation_token": "bW9yZQ==", "steps": []})
    assert (failure(gemini.text, PROMPT).reason, len(google.requests)) == (Reason.CUT_OFF, 1)


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        (DROP, Reason.CUT_OFF),
        (error_event("deadline_exceeded"), Reason.CUT_OFF),
        (error_event("quota_exceeded"), Reason.QUOTA_SPENT),
        (error_event("recitation"), Reason.BLOCKED),
        (b'{"error": {"code": 503}}', Reason.CUT_OFF),
        (b'event: step.delta\ndata: {"event_type": "step.de', Reason.CUT_OFF),
        (b'event: step.delta\ndata: {"text": "\xe0\xa4', Reason.CUT_OFF),
        (b"", Reason.CUT_OFF),
    ],
)
def test_a_stream_that_breaks_after_text_fails_and_is_not_retried(google, gemini, ending, reason):
    pieces = []
    google.reply("Half a", ending, status=None, queries=["Café Nord"])
    failed = failure(gemini.stream, PROMPT, pieces.append)
    assert (failed.reason, failed.usage.searches, pieces, len(google.requests)) == (reason, 1, ["Half a"], 1)


def test_a_stream_that_breaks_before_text_is_retried_and_both_attempts_are_counted(google, gemini):
    google.reply("Hello", queries=["second"])
    google.reply(error_event("service_unavailable"), queries=["first"], times=1)
    result = gemini.stream(PROMPT, lambda text: None, search=True)
    assert (result.text, result.usage.searches) == ("Hello", 2)


@pytest.mark.parametrize("ending", [b"", b"\n", b"\n\n", DROP])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (error("payment_required"), Reason.NO_BILLING),
        (error("prohibited_content"), Reason.BLOCKED),
        ({"error": {"code": 403, "status": "PERMISSION_DENIED"}}, Reason.BAD_KEY),
        ([OLD_DAILY_QUOTA], Reason.QUOTA_SPENT),
    ],
)
def test_a_refusal_sent_as_bare_json_in_a_stream_is_named_and_not_retried(google, gemini, body, reason, indent, ending):
    refusal = json.dumps(body, indent=indent).encode()
    google.reply(refusal[:5], refusal[5:], ending, status=None)
    assert (failure(gemini.stream, PROMPT, lambda text: None).reason, len(google.requests)) == (reason, 1)


def test_a_passing_fault_sent_as_bare_json_is_retried(google, gemini):
    google.reply("Hello")
    google.reply(b'{"error": {"code": 503}}\n', status=None, times=1)
    assert gemini.stream(PROMPT, lambda text: None).text == "Hello"


def test_an_answer_that_reads_like_an_error_is_an_answer(google, ask):
    text = f"\n{json.dumps(error('quota_exceeded'))}"
    google.reply(text)
    assert ask(PROMPT).text == text


def test_a_whole_reply_that_trickles_stops_at_the_deadline(google, gemini):
    google.fail(200, (b" " for _ in iter(lambda: google.closed.wait(0.02), True)))
    assert failure(gemini.text, HURRIED).reason == Reason.TIMED_OUT


def test_the_sdk_runs_our_http_hooks(google, gemini):
    google.reply("Hello")
    gemini.text(PROMPT)
    assert google.requests[0].headers["Accept-Encoding"] == "identity", "google-genai no longer passes on client_args"


def test_what_the_callback_raises_closes_the_stream_and_reaches_the_caller(google, gemini):
    def stop(text):
        raise InterruptedError

    google.reply(*["more ", 0.01] * 500)
    with pytest.raises(InterruptedError):
        gemini.stream(PROMPT, stop)
    assert google.hung_up.wait(5)
    assert len(google.requests) == 1


def test_threads_share_the_client_without_mixing_answers(google, gemini):
    names = ["Acme", "Globex", "Initech", "Umbrella"]
    for name in names:
        google.reply(0.02, name, when=name)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda name: gemini.text(replace(PROMPT, input=name)).text, names)) == names
