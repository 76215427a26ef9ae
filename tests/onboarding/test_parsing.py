import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.details import DETAILS, clean_detail
from onboarding.parsing import Reading, parse_details, parse_plain_answer
from onboarding.parsing.spelling import respell
from tests.onboarding.founders import researched
from tests.onboarding.test_parsing_sentences import NOT_YET, read

pytestmark = pytest.mark.django_db

LABELLED = Path(__file__).parents[2] / "benchmarks" / "cases" / "fields.jsonl"
CASES = [json.loads(line) for line in LABELLED.read_text(encoding="utf-8").splitlines()]
KNOWN = {"first_name": "Asha", "last_name": "Rao", "company_name": "Acme Tools", "city": "Mumbai", "country": "IN"}

questions = st.sampled_from([*DETAILS, None])
shuffled_words = st.lists(st.sampled_from([word for case in CASES for word in case["text"].split()])).map(" ".join)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_labelled_message_gives_its_details(case):
    details = read(case["text"], case["asked"], case["known"])
    assert {name: str(value).lower() for name, value in details.items()} == {
        name: str(value).lower() for name, value in case["expect"].items()
    }


@pytest.mark.parametrize(
    ("asked", "text", "details"),
    [
        ("first_name", "Cordialement,\nLuc Perrin", {"first_name": "Luc", "last_name": "Perrin"}),
        ("first_name", "name's Pete, Pete Lindqvist", {"first_name": "Pete", "last_name": "Lindqvist"}),
        ("first_name", "<script>alert(1)</script>", {}),
        pytest.param("phone_number", "The number on your site, +1 415 555 0132, doesn't work", {}, marks=NOT_YET),
        ("email_id", "I got a mail from support@vouch.example, is that you?", {}),
        ("email_id", "john smith at example dot com", {}),
        ("company_name", "Sharma & Sons Pvt. Ltd.", {"company_name": "Sharma & Sons Pvt. Ltd."}),
        ("company_name", "Made in Jaipur Crafts", {"company_name": "Made in Jaipur Crafts"}),
        ("company_name", "Help Harbour", {"company_name": "Help Harbour"}),
        ("company_name", "our background is in logistics", {}),
        ("company_name", "sounds fair", {}),
        ("company_name", "network sucks", {}),
        ("company_name", "kaveri looms", {"company_name": "kaveri looms"}),
        ("city", "sunny Brisbane!", {"city": "Brisbane"}),
        ("city", "Atlanta, Georgia", {"city": "Atlanta"}),
    ],
)
def test_a_value_is_told_from_the_words_around_it(asked, text, details):
    assert read(text, asked) == details


@pytest.mark.parametrize(("asked", "text"), [("email_id", "ravi@"), ("phone_number", "81234"), ("country", "Atlantis")])
def test_a_failed_attempt_gets_advice(asked, text):
    reading = parse_plain_answer(text, {}, asked)
    reading = reading if reading.problems else parse_details(text, {}, asked)
    assert (reading.details, list(reading.problems)) == ({}, [asked])


def test_a_national_number_is_kept_until_the_country_is_known():
    assert parse_details("it's 081234 56789", {}, "phone_number") == Reading(national_phone="081234 56789")


@pytest.mark.parametrize("asked", DETAILS)
@pytest.mark.parametrize("text", ["hi", "Good morning", "Why do you need that?", "Do you work with Acme Ltd?"])
def test_greetings_and_questions_say_nothing(text, asked):
    assert parse_details(text, {}, asked, is_answer=False) == Reading()


def test_a_local_address_is_a_website_also_in_a_sentence():
    reading = parse_details("our site is http://127.0.0.1:8001.", {}, "city")
    assert reading.details == {"company_website": "http://127.0.0.1:8001"}


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("change the city to Pune", {"city": "Pune"}),
        pytest.param("Not Mysuru, Thane", {"city": "Thane"}, marks=NOT_YET),
        ("my phone is actually 81234 56780", {"phone_number": "+918123456780"}),
        ("yes but fix the phone", {}),
        ("Actually add Acme Toys as a product", {}),
        ("Actually add Pune as well as Chennai", {}),
        ("Change the founder's surname to Menon", {}),
        ("We are based in Pune and sell through shop.example", {}),
        ("change the overview to say we are based in Pune", {}),
        ("change the CEO name to Ravi Menon", {}),
        ("Actually, our first client was Delta Works in Delhi", {}),
        ("The company is actually profitable", {}),
        ("We moved to Pune in 2019", {}),
        ("Add that we moved our warehouse to Pune", {}),
    ],
)
def test_confirmed_details_change_only_by_an_explicit_correction(text, details):
    asha = researched()
    before = asha.details
    assert asha.says(text).details == before | details


@given(st.text() | shuffled_words, questions, st.sampled_from([{}, KNOWN]), st.booleans())
def test_any_text_gives_only_normalised_details(text, asked, known, is_answer):
    details = parse_details(text, known, asked, is_answer=is_answer).details
    assert all(clean_detail(name, details[name]) == details[name] for name in DETAILS if name in details)


@given(shuffled_words, questions)
def test_names_and_places_come_from_the_text(text, asked):
    details = parse_details(text, {}, asked).details
    for name in ("first_name", "last_name", "company_name", "city"):
        assert all(word in respell(text).lower() for word in details.get(name, "").lower().split())
