"""What the forms take, as people type it."""

from datetime import date

import pytest
from django.core.exceptions import ValidationError

from bgv.forms.fields import BirthDateField
from bgv.places import find_state, states_by_spelling
from tests.bgv.journey import ADDRESS, EDUCATION, EMAIL, EMPLOYMENT, IDENTITY
from tests.standins.smtp import MailServer


@pytest.mark.parametrize("typed", ["07111980", " 07111980 ", "7/11/1980", "07-Nov-1980", "November 7, 1980"])
def test_a_birth_date_is_read_however_it_is_spelt(typed):
    assert BirthDateField().clean(typed) == date(1980, 11, 7)


@pytest.mark.parametrize("typed", ["1111980", "071180", "31021980"])
def test_digits_that_are_no_one_date_are_refused(typed):
    with pytest.raises(ValidationError):
        BirthDateField().clean(typed)


@pytest.mark.parametrize(
    ("typed", "state"),
    [
        ("tamilnadu", "Tamil Nadu"),
        ("U.P.", "Uttar Pradesh"),
        ("Maharastra", "Maharashtra"),
        ("Chattisgarh", "Chhattisgarh"),
        ("Jammu & Kashmir", "Jammu and Kashmir"),
        ("Orissa", "Odisha"),
        ("New Delhi", "Delhi"),
        ("Kerala, India", "Kerala"),
        *[(typed, None) for typed in ("xx", "Pradesh", "India", "Mumbai", "Texas", "-")],
    ],
)
def test_a_state_is_known_by_its_name_code_or_misspelling(typed, state):
    assert find_state(typed) == state


def test_every_state_and_territory_is_itself():
    states = set(states_by_spelling().values())
    assert (len(states), {find_state(each) for each in states}) == (36, states)


def test_claims_must_fit_a_life_in_india(asha):
    asha.types_the_card().confirms()
    assert "Indian state" in asha.is_refused("address", **ADDRESS | {"state": "xx"})
    assert "date of birth" in asha.is_refused("employment", **EMPLOYMENT | {"started": "1950-01-01"})
    assert "date of birth" in asha.is_refused("education", **EDUCATION | {"year": 1982})
    for typed, kept in [("TN", "Tamil Nadu"), ("तमिलनाडु", "तमिलनाडु")]:
        assert asha.submits("address", **ADDRESS | {"state": typed}).task.claims["address"]["state"] == kept


def test_upload_again_has_a_way_back(asha):
    asha.uploads().presses("Upload again").presses("Keep what I gave").hears("Here is what I read")
    assert asha.form("identity")["pan"] == IDENTITY["pan"]


def test_a_card_that_was_replaced_cannot_be_kept(asha):
    asha.uploads().presses("Upload again").types_the_card().presses("Upload again").says("start over").says("yes")
    asha.submits("keep_card").hears("has been replaced")
    assert asha.state == "PAN_UPLOAD_REQUESTED"


def test_a_refused_code_leads_back_to_the_address(asha, settings):
    settings.SANDBOX = False
    with MailServer() as mail:
        mail.serve(settings).refusals["RCPT"] = "550 No such user"
        asha.types_the_card().submits("identity", **IDENTITY, email=EMAIL).waits().hears(f"refused {EMAIL}")
    assert asha.latest[-1]["form_id"] == "identity"
