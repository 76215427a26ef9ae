"""Both journeys over HTTP, in the sandbox."""

import re
from urllib.parse import urljoin

import requests

from tests.bgv.journey import CARDS, E_PAN, EMAIL, IDENTITY
from tests.live import PATIENCE_S, RemotePerson
from tests.onboarding.founders import details_for
from tests.standins.website import Website


def onboard(server):
    with Website() as site:
        return RemotePerson(server, "onboarding", details_for(site)).says("yes").waits_for("REVIEWING").says("yes")


def send_card(person, content=None):
    card = {"file": content or (CARDS / E_PAN).read_bytes()}
    return person.sends(action="pan_upload_modal", files=card, data={"consent": "on", "is_own_card": "on"})


def upload_card(server):
    person = RemotePerson(server, "bgv")
    assert send_card(person).status_code == 200
    return person.waits_for("PAN_UPLOADED")


def pay(server):
    person = upload_card(server).submits("identity", **IDENTITY, email=EMAIL)
    person.says(person.heard[-6:]).presses("Use sample details").waits_for("AWAITING_PAYMENT")
    browser, pay_page = requests.Session(), person.link("Pay Now")
    token = {"csrfmiddlewaretoken": browser.get(pay_page, timeout=PATIENCE_S).cookies["csrftoken"]}
    assert browser.post(pay_page, token, allow_redirects=False, timeout=PATIENCE_S).status_code == 302
    return person


def verify(server):
    return pay(server).waits_for("REPORT_READY")


def fetch(person, path):
    response = requests.get(urljoin(person.server.url, path), headers=person.headers, timeout=PATIENCE_S)
    assert response.status_code == 200, path
    return response


def card_picture(person):
    """The uploaded card, as the form that asks to confirm it shows it."""
    return fetch(person, re.search(r"/documents/\S+?\.jpg", fetch(person, f"/c/{person.id}/").text)[0]).content
