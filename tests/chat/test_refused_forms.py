"""A form that changes nothing says so, and so does one whose text is masked."""

import pytest

from bgv.models import Document
from chat.handover import hand_back, take_over
from tests.bgv.journey import ADDRESS, E_PAN, Candidate, upload
from tests.chat.test_handover import staff_step
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


def test_a_form_sent_during_a_takeover_is_refused_and_can_be_sent_after_it(admin_user):
    asha = staff_step(take_over, Person("onboarding"), admin_user)
    asha.submits("details", first_name="Asha").hears("not saved", "Send it again")
    assert (asha.latest[0]["refusal"], asha.details) == (asha.heard, {})
    assert asha.conversation.waiting_since

    staff_step(hand_back, asha, admin_user).submits("details", first_name="Asha")
    assert "refusal" not in asha.latest[0]
    assert asha.details == {"first_name": "Asha"}


def test_a_file_sent_during_a_takeover_is_not_stored(admin_user):
    asha = staff_step(take_over, Candidate(), admin_user)
    asha.submits("pan_upload_modal", files={"file": upload(E_PAN)}, consent="on", is_own_card="on").hears("not saved")
    assert not Document.objects.exists()


def test_a_form_from_another_step_is_refused_and_so_is_its_repeat():
    asha = Candidate()
    first, repeat = (asha.sends(client_id="a", action="address", data=ADDRESS).json()["messages"] for _ in range(2))
    assert "another step" in first[0]["refusal"]
    assert repeat == first


def test_a_form_says_what_was_masked_in_it():
    asha = Candidate().types_the_card().confirms()
    asha.submits("address", **ADDRESS | {"street": "7 Marigold Lane, ABCPV1234D"})
    asha.hears("masked: ABCPVXXXXD", "Where do you work")
