import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onboarding.details import DETAILS, clean_detail
from onboarding.parsing import Reading, parse_details

LABELLED = Path(__file__).parents[2] / "benchmarks" / "cases" / "fields.jsonl"
CASES = [json.loads(line) for line in LABELLED.read_text(encoding="utf-8").splitlines()]
KNOWN = {"first_name": "Asha", "last_name": "Rao", "company_name": "Acme Tools", "city": "Mumbai", "country": "IN"}

questions = st.sampled_from([*DETAILS, None])
shuffled_words = st.lists(st.sampled_from([word for case in CASES for word in case["text"].split()])).map(" ".join)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_labelled_message_gives_its_details(case):
    details = parse_details(case["text"], case["known"], case["asked"]).details
    assert {name: value for name, value in details.items() if case["known"].get(name) != value} == case["expect"]


@pytest.mark.parametrize(
    ("asked", "text", "details"),
    [
        ("first_name", "Cordialement,\nLuc Perrin", {"first_name": "Luc", "last_name": "Perrin"}),
        ("first_name", "name's Pete, Pete Lindqvist", {"first_name": "Pete", "last_name": "Lindqvist"}),
        ("first_name", "<script>alert(1)</script>", {}),
        ("phone_number", "The number on your site, +1 415 555 0132, doesn't work", {}),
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
    assert parse_details(text, {}, asked).details == details


@pytest.mark.parametrize(("asked", "text"), [("email_id", "ravi@"), ("phone_number", "81234"), ("country", "Atlantis")])
def test_a_failed_attempt_gets_advice(asked, text):
    reading = parse_details(text, {}, asked)
    assert (reading.details, list(reading.problems)) == ({}, [asked])


def test_a_national_number_is_kept_until_the_country_is_known():
    assert parse_details("it's 081234 56789", {}, "phone_number") == Reading(national_phone="081234 56789")


@pytest.mark.parametrize("text", ["skip", "none", "-", "N/A", "I only have one name", "I don't have a surname"])
def test_the_surname_can_be_left_out(text):
    assert parse_details(text, {"first_name": "Wulandari"}, "last_name") == Reading(no_last_name=True)


@pytest.mark.parametrize("asked", DETAILS)
@pytest.mark.parametrize("text", ["hi", "Good morning", "Why do you need that?", "Do you work with Acme Ltd?"])
def test_greetings_and_questions_say_nothing(text, asked):
    assert parse_details(text, {}, asked) == Reading()


def test_two_answers_to_one_question_give_none():
    assert parse_details("Pune, Mumbai", {}, "city") == Reading()


def test_a_local_address_is_a_website_also_in_a_sentence():
    reading = parse_details("our site is http://127.0.0.1:8001.", {}, "city")
    assert reading.details == {"company_website": "http://127.0.0.1:8001"}


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("change the city to Pune", {"city": "Pune"}),
        ("Not Mumbai, Thane", {"city": "Thane"}),
        ("my phone is actually 81234 56789", {"phone_number": "+918123456789"}),
        ("yes but fix the phone", {}),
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
    assert parse_details(text, KNOWN, None, confirmed=True).details == details


@given(st.text() | shuffled_words, questions, st.sampled_from([{}, KNOWN]), st.booleans())
def test_any_text_gives_only_normalised_details(text, asked, known, confirmed):
    details = parse_details(text, known, asked, confirmed=confirmed).details
    assert all(clean_detail(name, details[name]) == details[name] for name in DETAILS if name in details)


@given(shuffled_words, questions)
def test_names_and_places_come_from_the_text(text, asked):
    details = parse_details(text, {}, asked).details
    for name in ("first_name", "last_name", "company_name", "city"):
        assert all(word in text for word in details.get(name, "").split())


@pytest.mark.parametrize(
    ("typed", "city"), [("Rajkot Gujrat", "Rajkot"), ("Pune Maharastra", "Pune"), ("Gujrat", "Gujrat")]
)
def test_a_misspelt_state_is_not_part_of_the_city(typed, city):
    assert parse_details(typed, {}, "city").details == {"city": city}
