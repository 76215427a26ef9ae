"""The widget's side of the server: who may frame it, what its token opens, and the hand-off to a new tab."""

import gzip
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from chat.models import Conversation
from chat.replies import buttons, link
from chat.turns import open_turn
from core.jobs.builtin import forget_hand_offs
from core.models import HandOff, WidgetSite
from core.models.widget import MAX_SITES, origin_of
from tests.console.staff import Staff, outcomes

pytestmark = pytest.mark.django_db

SITE = "https://www.example.com"
OURS = {"Origin": "http://testserver"}


class Widget:
    """It has a token and no cookies."""

    def __init__(self):
        self.token = Client().post("/widget/token/").json()["token"]
        self.page = self.browser.post("/start/", {"agent": "onboarding"}).url
        self.conversation = Conversation.objects.get(pk=self.page.split("/")[2])

    @property
    def browser(self):
        return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def asks_for(self, destination):
        return self.browser.post("/widget/hand-off/", {"destination": destination})

    def opens(self, destination, tab):
        return post_hand_off(tab, self.asks_for(destination).json()["token"])


def post_hand_off(tab, token, headers=OURS):
    return tab.post("/widget/new-tab/", {"token": token}, headers=headers)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("www.Example.com", SITE),
        ("https://www.example.com:443/careers?page=2", SITE),
        ("https://example.com:8443/", "https://example.com:8443"),
        ("http://localhost:3000", "http://localhost:3000"),
        ("https://उदाहरण.example", "https://xn--p1b6ci4b4b3a.example"),
    ],
)
def test_an_address_is_listed_as_its_origin(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed", ["*", "https://*.example.com", "http://example.com", "a.example b.example", "a.example;x", "a.example:x"]
)
def test_only_one_secure_site_can_be_listed_at_a_time(typed):
    with pytest.raises(ValidationError):
        origin_of(typed)


def test_an_administrator_lists_and_removes_a_site():
    staff, add = Staff(), "/admin/core/widgetsite/add/"
    assert staff.browser.post(add, {"origin": "www.example.com/careers"}).status_code == 302
    assert "already exists" in staff.browser.post(add, {"origin": f"{SITE}/"}).text
    assert "/widget.js&quot; async&gt;" in staff.opens("/admin/core/widgetsite/").text
    assert Client().get("/widget/", {"site": SITE}).status_code == 200

    staff.browser.post(f"/admin/core/widgetsite/{WidgetSite.objects.get().pk}/delete/", {"post": "yes"})
    assert Client().get("/widget/", {"site": SITE}).status_code == 404
    assert len(outcomes("widgetsite.added") + outcomes("widgetsite.removed")) == 2


def test_the_script_is_under_5_kb_with_a_full_list(client):
    WidgetSite.objects.bulk_create(WidgetSite(origin=f"https://{uuid4().hex}.example") for _ in range(MAX_SITES))
    script = client.get("/widget.js", headers={"Accept-Encoding": "gzip"})
    assert len(script.content) < 5000
    assert WidgetSite.objects.first().origin.encode() in gzip.decompress(script.content)
    assert not script.cookies
    with pytest.raises(ValidationError, match="At most 50"):
        WidgetSite(origin=SITE).full_clean()


def test_a_listed_site_can_frame_the_widgets_page_and_nothing_else(client):
    WidgetSite.objects.bulk_create([WidgetSite(origin=SITE), WidgetSite(origin="https://other.example")])
    frame = client.get("/widget/", {"site": SITE})
    assert f"frame-ancestors {SITE}" in frame["Content-Security-Policy"].split("; ")
    assert "X-Frame-Options" not in frame
    assert not frame.cookies

    widget = Widget()
    others = ["/", "/admin/login/", "/your-data/", "/payments/return/", widget.page, f"{widget.page}report/"]
    pages = [widget.browser.get(path, {"site": SITE}) for path in others]
    for page in [*pages, client.get("/widget/"), client.get("/widget/", {"site": "https://unlisted.example"})]:
        assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
        assert page["X-Frame-Options"] == "DENY"


def test_a_token_opens_its_own_conversations_also_after_renewal():
    widget, other = Widget(), Widget()
    widget.token = widget.browser.post("/widget/token/").json()["token"]
    assert widget.browser.get("/").url == widget.page
    assert widget.browser.get(other.page).status_code == 404


def test_the_widget_neither_uses_nor_replaces_the_browsers_own_cookie(client):
    own_page = client.post("/start/", {"agent": "bgv"}).url
    fresh = {"Authorization": f"Bearer {client.post('/widget/token/').json()['token']}"}
    assert client.get(own_page, headers=fresh).status_code == 404
    assert not client.post("/start/", {"agent": "bgv"}, headers=fresh).cookies
    assert client.post("/widget/hand-off/", {"destination": "/"}).status_code == 403


def test_starting_without_a_token_still_needs_the_csrf_cookie():
    assert Client(enforce_csrf_checks=True).post("/start/", {"agent": "bgv"}).status_code == 403


def test_a_turn_in_the_widget_takes_three_statements(django_assert_num_queries):
    widget = Widget()
    url = f"/api/conversations/{widget.conversation.pk}/messages/"
    widget.browser.post(url, {"client_id": "1", "text": "Asha Rao"}, "application/json")
    with django_assert_num_queries(5):  # with a savepoint and its release
        answer = widget.browser.post(url, {"client_id": "2", "text": "Kaveri Cold Chain"}, "application/json")
    assert answer.status_code == 200


def test_a_hand_off_works_once_and_keeps_what_the_browser_had(client):
    widget, own_page = Widget(), client.post("/start/", {"agent": "bgv"}).url
    token = widget.asks_for("/your-data/").json()["token"]
    assert client.get(widget.page).status_code == 404

    assert post_hand_off(client, token).url == "/your-data/"
    assert [client.get(page).status_code for page in (widget.page, own_page)] == [200, 200]
    assert [len(each.conversations) for each in client.get("/your-data/").context["subjects"]] == [1, 1]
    assert widget.browser.get(own_page).status_code == 404

    again = post_hand_off(Client(), token)
    assert (again.status_code, dict(again.cookies).keys() - {"csrftoken"}) == (410, set())
    client.post("/sign-out/")
    assert client.get(widget.page).status_code == 404


def test_a_hand_off_must_be_posted_from_our_own_page_in_time(client):
    token = Widget().asks_for("/your-data/").json()["token"]
    assert client.get("/widget/new-tab/", {"token": token}, headers=OURS).status_code == 405
    for headers in ({}, {"Origin": SITE}, {"Origin": "null"}):
        assert post_hand_off(client, token, headers).status_code == 403

    HandOff.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert post_hand_off(client, token).status_code == 410
    forget_hand_offs.work(None)
    assert not HandOff.objects.exists()


def test_a_hand_off_leaves_this_site_only_for_a_button_that_was_offered(client):
    widget, gateway = Widget(), "https://pay.example/link"
    for destination in (gateway, "//pay.example/", "/\\pay.example", "/\nx", ""):
        assert widget.asks_for(destination).status_code == 400
    with open_turn(widget.conversation.pk) as turn:
        turn.say(buttons("Ready.", link("Pay Now", gateway)))
    assert widget.opens(gateway, client).url == gateway
    assert Widget().asks_for(gateway).status_code == 400


def test_leaving_closes_the_conversations_to_the_widget_and_its_tabs_but_not_to_their_account(
    client, django_user_model
):
    widget, other, laptop = Widget(), Widget(), Client()
    account = django_user_model.objects.create(email="asha@mail.example")
    Conversation.objects.filter(pk=widget.conversation.pk).update(user=account)
    laptop.force_login(account)
    widget.opens(widget.page, client)
    assert "Remove from this device" in widget.browser.get(widget.page).text
    assert "leave-widget" not in client.get(widget.page).text
    assert client.post("/widget/leave/").status_code == 403  # a tab's cookie will not do

    assert [widget.browser.post("/widget/leave/").status_code for _twice in range(2)] == [200, 200]
    assert [each.get(widget.page).status_code for each in (widget.browser, client, laptop)] == [404, 404, 200]
    assert other.browser.get(other.page).status_code == 200
    assert widget.conversation.messages.count() == other.conversation.messages.count()
