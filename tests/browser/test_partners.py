import re

import requests

from tests.bgv.journey import CARDS, E_PAN
from tests.bgv.partners.company import NEW_TASK
from tests.bgv.partners.manual import set_up_partner
from tests.browser.pages import PHONE, assert_usable, press, see


def test_a_partners_candidate_enters_with_a_code_consents_and_sees_the_card_arrive(server, new_page):
    tasks, key = f"{server.url}/api/partners/tasks/", {"Authorization": f"Bearer {set_up_partner(server)['KEY']}"}
    task = requests.post(tasks, json=NEW_TASK, headers=key).json()
    page = new_page(PHONE)
    page.goto(task["candidate_url"])
    assert_usable(page)
    page.get_by_role("button", name="Email me a code").click()
    page.get_by_label("Six-digit code").fill(re.search(r"\d{6}", page.get_by_text("here it is").inner_text())[0])
    assert_usable(page)
    page.get_by_label("Six-digit code").press("Enter")

    press(page, "Read the notice")
    page.get_by_label("I have read this notice").check()
    page.get_by_label("is my own").check()
    assert_usable(page)
    page.get_by_role("dialog").get_by_role("button", name="I consent").click()
    see(page, "you can wait for them")
    requests.post(f"{tasks}{task['id']}/card/", files={"file": (CARDS / E_PAN).read_bytes()}, headers=key)
    see(page, "Here is what I read")
