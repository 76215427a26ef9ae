import pycountry
import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from onboarding.details import DETAILS, clean_detail, display_detail


@pytest.mark.parametrize(
    ("name", "typed", "stored"),
    [
        ("first_name", "  Dr.  Sunita ", "Sunita"),
        ("first_name", "राहुल", "राहुल"),
        ("last_name", "van der Zwaan", "van der Zwaan"),
        ("phone_number", "+44 (0)20 7946 0321", "+442079460321"),
        ("phone_number", "0027 71 123 4567", "+27711234567"),
        ("email_id", "Imran.Q@Acme.EXAMPLE", "Imran.Q@acme.example"),
        ("company_website", "WWW.Acme.example/About/?ref=1", "https://www.acme.example/About"),
        ("company_website", "http://127.0.0.1:8001/", "http://127.0.0.1:8001"),
        ("country", "the U.K.", "GB"),
        ("country", "ind", "IN"),
        ("country", "Cote d'Ivoire", "CI"),
    ],
)
def test_a_detail_is_normalised_once_and_for_all(name, typed, stored):
    assert clean_detail(name, typed) == stored
    assert clean_detail(name, stored) == stored


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("first_name", "R2D2"),
        ("phone_number", "+91 81234"),
        ("email_id", "ravi@"),
        ("email_id", "ravi@localhost"),
        ("company_website", "ftp://acme.example"),
        ("company_website", "https://user:secret@acme.example"),
        ("country", "Atlantis"),
        *((name, typed) for name in DETAILS for typed in ("", "a\0b", "a" * 300)),
    ],
)
def test_an_invalid_detail_is_refused_with_advice(name, typed):
    with pytest.raises(ValidationError, match="Please"):
        clean_detail(name, typed)


def test_a_national_number_needs_the_country():
    with pytest.raises(ValidationError) as refusal:
        clean_detail("phone_number", "081234 56789")
    assert refusal.value.code == "needs_country"
    assert clean_detail("phone_number", "081234 56789", "IN") == "+918123456789"


def test_details_are_shown_as_people_write_them():
    assert display_detail("phone_number", "+918123456789") == "+91 81234 56789"
    assert display_detail("country", "KR") == "South Korea"


def test_every_country_is_understood_by_the_name_that_the_form_shows():
    codes = [country.alpha_2 for country in pycountry.countries]
    assert [clean_detail("country", display_detail("country", code)) for code in codes] == codes


@given(st.sampled_from([*DETAILS]), st.text() | st.emails() | st.from_regex(r"[A-Za-z. /]{1,20}", fullmatch=True))
def test_normalising_twice_changes_nothing(name, typed):
    try:
        stored = clean_detail(name, typed, "IN")
    except ValidationError:
        return
    assert clean_detail(name, stored) == stored
