import json
from dataclasses import replace

import pytest

from core.service_tests import Verdict
from onboarding.agents.profile import gemini_reviser, gemini_writer
from onboarding.gemini import calls
from onboarding.gemini.adapter import Prompt
from onboarding.gemini.results import GeminiError, Reason
from onboarding.models import SearchMode
from onboarding.service_tests import check_gemini
from tests.standins.gemini import API_KEY, GeminiStandIn, searches

UNKNOWN_MODEL = "gemini-no-such-model"
SOURCE = "Source 1: Kaveri Foods makes millet snacks in Mysuru."
HEADLINE = "बारिश से मैसूरु में राहत।"
LINE = {"quotes": [{"source": 1, "quote": "millet snacks"}], "text": "It makes millet snacks."}


def answer_like_gemini(stand_in):
    stand_in.unknown_models.add(UNKNOWN_MODEL)
    stand_in.reply({"word": "OK"})
    stand_in.reply({"lines": [LINE | {"section": 1, "opening": True}]}, when="Write")
    stand_in.reply({"sections": [{"number": 1, "lines": [LINE | {"replaces": []}]}], "not_done": ""}, when="Revise")
    stand_in.reply("आज: ", HEADLINE, when=searches, cite={HEADLINE: "news.example"})


@pytest.fixture
def gemini(is_live, settings, skip_without):
    if is_live:
        skip_without("GEMINI_API_KEY")
        yield calls.client()
        return
    with GeminiStandIn() as stand_in:
        answer_like_gemini(stand_in)
        settings.GEMINI_API_KEY, settings.GOOGLE_GEMINI_BASE_URL = API_KEY, stand_in.url
        yield calls.client()


@pytest.fixture
def prompt(settings):
    return Prompt(
        settings.GEMINI_RESEARCH_MODEL,
        SOURCE,
        thinking_level=settings.GEMINI_THINKING_LEVEL,
        max_output_tokens=4096,
        timeout=settings.GEMINI_TIMEOUT,
    )


def test_every_configured_model_takes_each_kind_of_call(gemini):
    assert {(result.verdict, result.explanation) for result in check_gemini()} == {(Verdict.OK, "")}


def test_a_profile_is_streamed_in_its_schema_and_its_usage_is_reported(gemini, prompt):
    pieces, prompt = [], replace(prompt, system="Write one line of section 1, and quote the source.")
    result = gemini.stream(prompt, pieces.append, schema=gemini_writer.SCHEMA)
    assert "".join(pieces) == result.text
    assert json.loads(result.text)["lines"][0].keys() == {"section", "opening", "quotes", "text"}
    assert min(result.usage.input_tokens, result.usage.output_tokens) > 0


def test_a_revision_comes_in_its_schema(gemini, prompt):
    prompt = replace(prompt, system="Revise section 1 by adding one line, and quote the source.")
    revision = gemini.structured(prompt, gemini_reviser.SCHEMA).data
    assert revision["sections"][0]["lines"][0].keys() == {"replaces", "quotes", "text"}


def test_a_search_is_counted_and_cited_and_comes_with_googles_suggestions(gemini, prompt, settings):
    if settings.GEMINI_SEARCH == SearchMode.OFF:
        pytest.skip("Not tried, since GEMINI_SEARCH is off.")
    question = "Use Google Search once, and give one of today's headlines from India, in Hindi."
    result = gemini.stream(replace(prompt, input=question), lambda text: None, search=True)
    assert result.usage.searches
    assert result.suggestions_html
    assert result.text[result.citations[0].start : result.citations[0].end].strip()


def test_a_retired_model_is_told_from_other_failures(gemini, prompt):
    with pytest.raises(GeminiError, match=Reason.UNKNOWN_MODEL):
        gemini.text(replace(prompt, model=UNKNOWN_MODEL))


def test_a_wrong_key_is_told_from_other_failures(gemini, prompt, settings):
    settings.GEMINI_API_KEY = "wrong"
    with pytest.raises(GeminiError, match=Reason.BAD_KEY):
        calls.client().text(prompt)
