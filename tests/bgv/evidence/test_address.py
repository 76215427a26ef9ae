import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from bgv.models import Evidence
from bgv.places import distance_km
from chat.incoming import UPLOADED_BYTES
from core.files import stored_files
from tests.bgv.evidence.cases import CHENNAI, MADURAI, being_checked, check_of, location_page, shares
from tests.bgv.journey import ADDRESS, Candidate, text_pdf
from tests.console.staff import Staff, step_url

points = st.tuples(st.floats(-90, 90), st.floats(-180, 180))


@given(points, points)
def test_distance_is_the_same_both_ways_and_at_most_half_way_round(one, other):
    assert distance_km(one, one) == 0
    assert distance_km(one, other) == pytest.approx(distance_km(other, one))
    assert distance_km(one, other) < 20_016


def test_delhi_to_mumbai():
    assert distance_km((28.6139, 77.2090), (19.0760, 72.8777)) == pytest.approx(1150, abs=10)


def test_a_pin_code_fills_in_the_state_and_district(asha):
    asha.types_the_card().confirms().submits("address", street="7 Marigold Lane", city="Madurai", pin_code="625 001")
    place = {"state": "Tamil Nadu", "district": "Madurai", "pin_code": "625001"}
    assert asha.task.claims["address"].items() >= place.items()


def test_an_unknown_pin_code_is_taken_but_needs_its_state(asha):
    address = {"street": "7 Marigold Lane", "city": "Madurai", "pin_code": "999998"}
    assert "give the state" in asha.types_the_card().confirms().is_refused("address", **address)
    assert asha.submits("address", **address, state="TN").task.claims["address"]["state"] == "Tamil Nadu"


def test_the_form_can_look_a_pin_code_up(client):
    found = [client.get("/pin-codes/", {"code": code}).json() for code in ("411001", "999998", "४११००१", "")]
    pune = {"state": "Maharashtra", "district": "Pune"}
    assert found == [pune, {}, pune, {}]


def test_the_candidate_is_asked_in_the_chat_and_by_email_and_staff_see_the_distance(ila):
    assert ila.link("Confirm my address") == location_page(ila)
    assert [each.template for each in ila.emails].count("bgv/emails/share_location.txt") == 1
    assert shares(ila).url == ila.conversation.get_absolute_url()
    ila.waits().hears("Your location and photos are with the checker")

    check, meera = check_of(ila, "address"), Staff()
    assert (check.step, check.decision, check.evidence.get().proposal) == ("ready", None, "verified")
    assert ila.task.is_refundable
    meera.browser.post(step_url(check, "begin_check"))
    page = meera.opens(step_url(check, "change")).text
    assert "from the PIN code's nearest post office" in page
    assert f"/evidence/{check.attachments.get().pk}/0.jpg" in page
    assert not check.attachments.letters()


def test_the_location_is_still_offered_while_the_checker_waits_for_an_answer(ila):
    check, meera = check_of(ila, "address"), Staff()
    meera.browser.post(step_url(check, "begin_check"))
    meera.browser.post(step_url(check, "ask_for_more"), {"question": "Please confirm the address from your door."})

    ila.waits().hears("Please confirm the address from your door.")
    assert ila.link("Confirm my address") == location_page(ila)
    shares(ila)
    assert check.evidence.get().proposal == "verified"

    ila.waits().hears("all that they asked for").presses("That was my answer").hears("answer is with the checker")
    assert check.questions.to_accept().get().answer == "I have shared my location and photos."


def test_a_location_from_before_the_request_is_not_offered_as_its_answer(ila):
    check, meera = check_of(ila, "address"), Staff()
    shares(ila)
    meera.browser.post(step_url(check, "begin_check"))
    meera.browser.post(step_url(check, "ask_for_more"), {"question": "A rent agreement"})

    assert "That was my answer" not in ila.waits().hears("A rent agreement").heard


def test_a_far_location_is_no_discrepancy_and_can_be_put_right_a_few_times(ila):
    shares(ila, CHENNAI)
    shares(ila, CHENNAI)
    far = Evidence.objects.get()
    assert (far.proposal, far.remarks["Location"][:14]) == ("unable_to_verify", "More than 5 km")
    ila.looks().hears("If you were not at home")
    for reading in (3, 4, 5):
        shares(ila, MADURAI | {"reading": reading})
    assert [each.proposal for each in Evidence.objects.all()] == ["unable_to_verify", "verified", "verified"]
    assert "not needed now" in ila.opens(location_page(ila)).text


def test_a_pin_code_with_no_position_is_said_to_have_none(gateway):
    shares(being_checked(gateway, address=ADDRESS | {"pin_code": "999998"}))
    assert "could not be compared" in Evidence.objects.get().remarks["Location"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"accuracy": 2000}, "too rough"),
        ({"latitude": ""}, "first"),
        ({"latitude": "nan"}, "first"),
        ({"longitude": 181}, "first"),
    ],
)
def test_a_missing_or_rough_location_is_refused(ila, changes, error):
    assert error in shares(ila, MADURAI | changes).context["form"].non_field_errors()[0]
    assert not Evidence.objects.exists()


def test_photos_count_against_the_address_that_sends_them(ila, settings):
    settings.RATE_LIMIT_SCALE = 1
    UPLOADED_BYTES.record("127.0.0.1", UPLOADED_BYTES.allowed)
    assert shares(ila).status_code == 429
    assert list(stored_files()) == []


def test_a_pdf_is_no_photo(ila):
    assert "Please take a photo" in shares(ila, door=text_pdf("A door")).text


def test_the_page_is_the_candidates_alone_and_closes_with_their_consent(ila):
    assert Client().get(location_page(ila)).status_code == 404
    assert Candidate().opens(location_page(ila)).status_code == 404
    ila.submits("withdraw_consent")
    assert "not needed now" in shares(ila).text
    assert not Evidence.objects.exists()


def test_the_sandbox_asks_only_when_told_to(db):
    for street, is_asked in [("7 Marigold Lane", False), ("simulate source", True)]:
        asha = Candidate().types_the_card().confirms().claims(ADDRESS | {"street": street}).waits()
        assert ("share your location" in asha.pays_in_sandbox().waits().transcript) == is_asked
