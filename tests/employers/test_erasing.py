"""Staff erase someone who was invited, never opened the link, and writes in."""

import pytest
from django.test import Client

from core.models import AuditEntry
from employers.models import Row
from tests.bgv.journey import EMAIL
from tests.console.staff import Staff, step_url
from tests.employers.employer import ILAKKIYA, PRICE, Hire, link_for

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("listed", [ILAKKIYA, "Ilakkiya Ilangovan, 98765 43210"])
def test_it_is_revoked_blanked_and_credited_once(asha, listed):
    [invitation] = asha.invites(listed)
    form = Staff().opens_form(step_url(invitation, "erase_unopened"))
    form.send(reason="A letter")
    form.is_refused(reason="A letter")

    invitation.refresh_from_db()
    assert (invitation.status, invitation.name, invitation.email, invitation.phone) == ("revoked", "", "", "")
    assert asha.organisation.balance == PRICE
    assert "Ilakkiya" not in asha.reads("board")
    assert AuditEntry.objects.get(action="invitation.erased").actor == "staff:meera"


def test_its_link_dies_and_it_leaves_an_unsent_list(asha):
    asha.pastes(ILAKKIYA)
    [invitation], link = asha.invites(), link_for(EMAIL)
    Staff().takes_step("erase_unopened", invitation)

    assert Client().post(link).status_code != 302
    assert not Row.objects.filter(email=EMAIL).exists()


def test_one_that_was_opened_meanwhile_is_left_to_its_conversation(asha):
    [invitation] = asha.invites()
    form = Staff().opens_form(step_url(invitation, "erase_unopened"))
    hire = Hire()

    form.is_refused(reason="A letter")
    assert (hire.invitation.status, hire.invitation.email) == ("standing", EMAIL)
