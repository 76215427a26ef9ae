from datetime import date, timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from bgv.checks.comparing import WORST_FIRST, compare_dates, compare_loosely, compare_wording, compare_years, propose

MAJOR, MINOR, VERIFIED = WORST_FIRST
FIELDS = ["employer", "role", "started"]

texts = st.text(min_size=1, max_size=40)
names = st.from_regex(r"[a-z]{4,9}( [a-z]{4,9}){0,2}", fullmatch=True)
days = st.dates(date(1950, 1, 1), date(2030, 1, 1))
comparisons = st.dictionaries(st.sampled_from(FIELDS), st.sampled_from(WORST_FIRST))


def severity(outcome):
    return [MAJOR, MINOR, VERIFIED, ""][::-1].index(outcome)


@pytest.mark.parametrize(
    ("claimed", "found", "outcome"),
    [
        ("Kestrel Logistics", "KESTREL LOGISTICS PVT. LTD.", VERIFIED),
        ("B.Com.", "BCom", VERIFIED),
        ("Larsen & Toubro", "Larsen and Toubro Limited", VERIFIED),
        ("सहायक प्रबंधक", "सहायक  प्रबंधक", VERIFIED),
        ("Senior Analyst", "Analyst", MINOR),
        ("Sr. Software Engineer", "Senior Software Engineer", MINOR),
        ("B.Com.", "Bachelor of Commerce", MINOR),
        ("Kestral Logistics", "Kestrel Logistics", MINOR),
        ("Engineer I", "Engineer II", MINOR),
        ("M.Com.", "B.Com.", MAJOR),
        ("Manager", "Intern", MAJOR),
        ("Manager", "-", MAJOR),
        ("प्रबंधक", "लिपिक", MAJOR),
    ],
)
def test_wording(claimed, found, outcome):
    assert compare_wording(claimed, found) == outcome


@given(texts, texts)
def test_any_wording_agrees_with_itself_and_compares_the_same_both_ways(one, other):
    assert compare_wording(one, one) == VERIFIED
    assert compare_wording(one, other) == compare_wording(other, one)
    assert compare_loosely(one, other) != MAJOR


@given(names)
def test_case_and_a_company_suffix_never_count_and_a_further_word_always_does(name):
    assert compare_wording(name, f"{name.upper()} Pvt. Ltd.") == VERIFIED
    assert compare_wording(f"senior {name}", name) == MINOR


@pytest.mark.parametrize(("apart", "outcome"), [(31, VERIFIED), (32, MINOR), (182, MINOR), (183, MAJOR)])
@given(day=days)
def test_dates_are_graded_by_distance_in_either_direction(apart, outcome, day):
    one, other = str(day), str(day + timedelta(days=apart))
    assert compare_dates(one, other) == compare_dates(other, one) == outcome


def test_a_job_that_has_ended_never_agrees_with_one_that_goes_on():
    assert compare_dates("", "") == VERIFIED
    assert compare_dates("", str(timezone.localdate())) == MINOR
    assert compare_dates("2020-01-01", "") == MAJOR


def test_years():
    assert [compare_years("2001", found) for found in ("2001", "2002", "1999")] == [VERIFIED, MINOR, MAJOR]


@given(st.lists(comparisons, max_size=4), comparisons)
def test_more_evidence_never_softens_a_proposal_and_its_order_does_not_matter(earlier, latest):
    proposal = propose(FIELDS, [*earlier, latest])
    assert severity(proposal) >= severity(propose(FIELDS, earlier))
    assert proposal == propose(FIELDS, [latest, *reversed(earlier)])


@given(st.lists(comparisons, max_size=4))
def test_verified_is_proposed_only_when_every_field_is_confirmed_and_none_disputed(evidence):
    is_covered = all(any(field in each for each in evidence) for field in FIELDS)
    is_undisputed = all(outcome == VERIFIED for each in evidence for outcome in each.values())
    assert (propose(FIELDS, evidence) == VERIFIED) == (is_covered and is_undisputed)
