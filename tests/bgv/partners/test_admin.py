import re

from django.test import Client

from bgv.models import ApiKey, Partner
from core.models import AuditEntry


def shown_by(response):
    assert "no-store" in response["Cache-Control"]
    return re.search(r'class="secret">([^<]+)<', response.content.decode())[1]


def test_a_partners_secret_is_shown_once_and_its_mode_cannot_change(admin_client):
    added = admin_client.post("/admin/bgv/partner/add/", {"name": "Harbour", "mode": "simulated", "is_active": "on"})
    partner = Partner.objects.get()
    page = f"/admin/bgv/partner/{partner.pk}/"
    assert shown_by(added) == partner.secret
    assert partner.secret not in admin_client.get(page + "change/").content.decode()

    admin_client.post(page + "change/", {"name": "Harbour", "mode": "real", "collects_payment": "on"})
    rotated = admin_client.post(page + "rotate_secret/", {"reason": "Yearly"})
    changed = Partner.objects.get()
    assert (changed.simulated, changed.collects_payment) == (True, True)
    assert changed.secrets == [shown_by(rotated), partner.secret]
    assert "collects_payment" in AuditEntry.objects.get(action="partner.changed").reason


def test_a_key_is_shown_once_stored_hashed_and_revoked(admin_client):
    partner = Partner.objects.create(name="Harbour", simulated=True)
    terms = {"partner": partner.pk, "scopes": ["tasks:read"], "requests_per_minute": 60}
    token = shown_by(admin_client.post("/admin/bgv/apikey/add/", terms))
    page, api = f"/admin/bgv/apikey/{ApiKey.objects.get().pk}/", Client(headers={"Authorization": f"Bearer {token}"})

    assert token.startswith("vd_test_")
    assert token not in str(ApiKey.objects.values().get()) + admin_client.get(page + "change/").content.decode()
    assert api.get("/api/partners/packages/").status_code == 200
    admin_client.post(page + "revoke_key/", {"reason": "Leaked"})
    assert api.get("/api/partners/packages/").status_code == 401
