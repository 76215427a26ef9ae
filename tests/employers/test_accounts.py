from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from console.privacy.retention import delete_strays
from core.models import AuditEntry, User
from core.signin import account_for, make_sign_in_link
from employers.models import Invitation, Organisation
from tests.bgv.journey import EMAIL, Candidate
from tests.employers.employer import ILAKKIYA, Employer, emails_to, link_for, text

pytestmark = pytest.mark.django_db
RAVI = "ravi@kaveri.example"


def signed_in(email):
    device = Client()
    device.post("/sign-in/", {"email": email})
    device.post(link_for(email))
    return device


def test_a_confirmed_email_gives_an_organisation_that_any_device_can_reach(gateway):
    asha = Employer().confirms()
    assert "here it is" not in text(asha.code_page)
    assert "Kaveri Foods" in asha.reads("board")
    phone = signed_in(asha.email)
    assert asha.address("board") in phone.get("/", follow=True).text
    assert phone.get(f"/c/{asha.id}/profile/").status_code == 200
    assert "Nobody is invited yet" in asha.reads("board")


def test_a_wrong_code_founds_nothing():
    asha = Employer()
    asha.asks_for_a_code("asha@kaveri.example")
    assert "wrong or has expired" in text(asha.client.post(asha.set_up_page, {"code": "abcdef"}))
    assert not Organisation.objects.exists()


def test_only_the_profiles_owner_can_set_up_its_organisation():
    assert Client().post(Employer().set_up_page, {"email": RAVI}).status_code == 404


def test_someone_who_is_signed_in_needs_no_code():
    asha = Employer()
    asha.client.post(make_sign_in_link(account_for(RAVI), "/"))
    asha.asks_for_a_code("")
    asha.asks_for_a_code("")
    assert Organisation.objects.get().members.get().user.email == RAVI


def test_a_code_that_the_sandbox_showed_opens_nobodys_account(asha):
    asha.signs_in().invites()
    stranger = Employer("Other Ltd").confirms(asha.email)
    assert "here it is" in text(stranger.code_page)
    assert "_auth_user_id" not in stranger.client.session
    assert stranger.conversation.user is None
    for url in (asha.address("board"), f"/c/{asha.id}/"):
        assert stranger.client.get(url).status_code == 404
    assert asha.client.get(stranger.address("board")).status_code == 404


def test_the_owner_of_an_address_takes_over_what_a_shown_code_claimed(asha, settings):
    settings.IS_LOCAL = False
    owner = signed_in(asha.email)
    for url in (asha.address("board"), f"/c/{asha.id}/"):
        assert (owner.get(url).status_code, asha.client.get(url).status_code) == (200, 404)
        assert "moved to another browser" in text(asha.client.get(url))
        assert "moved to another browser" not in text(Client().get(url))


def test_on_one_machine_the_first_browser_keeps_what_it_made(asha):
    candidate = Candidate().types_the_card().confirms()
    second = signed_in(asha.email)
    for url in (asha.address("board"), f"/c/{asha.id}/"):
        assert (second.get(url).status_code, asha.client.get(url).status_code) == (200, 200)
    assert signed_in(EMAIL).get(f"/c/{candidate.id}/").status_code == 200
    assert candidate.opens(candidate.url).status_code == 200


def test_a_browser_that_was_signed_in_already_gets_it_too(asha):
    owner = signed_in(asha.email)
    candidate = Candidate().types_the_card().confirms(email=asha.email)
    link = make_sign_in_link(account_for(asha.email), f"/c/{candidate.id}/")
    assert owner.get(link, follow=True).status_code == 200


def test_the_owner_can_still_do_so_after_unused_accounts_are_deleted(asha):
    User.objects.update(date_joined=timezone.now() - timedelta(days=31))
    delete_strays()
    assert signed_in(asha.email).get(asha.address("board")).status_code == 200


def test_the_same_goes_for_a_verification(settings):
    settings.IS_LOCAL = False
    claimant = Candidate().types_the_card().confirms()
    owner = signed_in(EMAIL)
    assert owner.get(f"/c/{claimant.id}/").status_code == 200
    assert claimant.opens(claimant.url).status_code in (401, 404)


def test_a_shown_code_cannot_add_a_colleague_who_would_outlast_it(asha):
    assert "Please sign in" in asha.posts("colleagues", email=RAVI)
    assert emails_to(RAVI) == []


def test_a_colleague_joins_by_their_own_act_and_can_be_removed(asha):
    asha.signs_in().posts("colleagues", email=RAVI.upper())
    ravi = Client()
    invitation = ravi.post(link_for(RAVI)).url
    assert ravi.get(asha.address("board")).status_code == 404
    assert "Nobody is invited yet" in text(ravi.post(invitation, follow=True))
    assert "no longer has access" in asha.posts("remove-colleague", asha.organisation.members.get(email=RAVI))
    assert (ravi.get(asha.address("board")).status_code, ravi.post(invitation).status_code) == (404, 404)


def test_the_last_member_stays(asha):
    assert "at least one member" in asha.posts("remove-colleague", asha.organisation.members.get())


def test_staff_approve_an_organisation_before_it_invites_anyone(gateway, admin_client):
    asha = Employer().confirms()
    assert list(Organisation.objects.awaiting_approval()) == [asha.organisation]
    assert asha.pastes(ILAKKIYA) is None
    assert "staff check each organisation" in asha.posts("colleagues", email=RAVI)
    assert emails_to(RAVI) == []

    page = f"/admin/employers/organisation/{asha.organisation.pk}/"
    assert asha.email in admin_client.get(page + "change/").text
    assert admin_client.post(page + "approve/", {"reason": ""}).status_code == 200
    admin_client.post(page + "approve/", {"reason": "Called their office"})
    assert AuditEntry.objects.get(action="organisation.approved").reason == "Called their office"
    assert "is approved" in emails_to(asha.email)[-1].subject
    assert asha.pastes(ILAKKIYA)


def test_approving_needs_the_permission(asha, client):
    client.force_login(User.objects.create_user("sam", is_staff=True))
    page = f"/admin/employers/organisation/{asha.organisation.pk}/"
    for step in ("approve", "refuse", "refund_credit"):
        assert client.post(f"{page}{step}/", {"reason": "Why not"}).status_code == 403


def test_what_the_sandbox_approved_and_paid_for_buys_nothing_real(asha, request):
    [invitation] = asha.invites()
    asha.posts("revoke", invitation)
    waiting, simulated = asha.pastes("Ravi, " + RAVI), asha.organisation
    request.getfixturevalue("gateway")
    assert "only for trying things out" in asha.posts("confirm", waiting)
    assert Invitation.objects.count() == 1
    real = asha.confirms().organisation
    assert (real.simulated, real.status, real.balance) == (False, "pending", 0)
    assert real != simulated


def test_a_code_shown_before_going_live_founds_nothing_real(request):
    asha = Employer()
    code = asha.asks_for_a_code(RAVI).context["shown_code"]
    request.getfixturevalue("gateway")
    assert "wrong or has expired" in text(asha.client.post(asha.set_up_page, {"code": code}))
    assert not Organisation.objects.exists()


def test_a_public_sandbox_writes_to_no_strangers(asha, settings):
    settings.IS_LOCAL = False
    [invitation] = asha.invites()
    assert "sends email only for" in asha.posts("resend", invitation)
    assert emails_to(EMAIL) == []
    assert "has asked for your background verification" in asha.posts("play", invitation)


def test_a_strangers_codes_do_not_block_the_founders_own(settings):
    stranger, asha = Employer("Other Ltd"), Employer()
    settings.RATE_LIMIT_SCALE = 1
    asked = [stranger.asks_for_a_code(RAVI, REMOTE_ADDR="192.0.2.1") for _ in range(11)]
    assert [each.status_code for each in asked] == [200] * 10 + [429]
    assert asha.asks_for_a_code(RAVI).status_code == 200
