import re

import requests
from playwright.sync_api import expect

from tests.bgv.journey import EMAIL
from tests.browser.pages import PHONE, arrive_at, click
from tests.browser.test_employers import be_verified, emailed_link, invite_and_pay, onboard
from tests.live import Server, eventually


def test_hr_hears_of_a_report_finds_an_old_list_and_orders_with_a_key(new_page, tmp_path):
    with Server(tmp_path) as server:
        hr = new_page()
        onboard(hr, server)
        invite_and_pay(hr)
        click(hr, "Joiner 1")
        arrive_at(hr, "Joiner 1")
        expect(hr.get_by_role("main")).to_contain_text("Still missing")
        hr.get_by_text("Revoke the invitation").click()
        click(hr, "Yes, revoke it")

        click(hr, "Lists")
        arrive_at(hr, "Your lists")
        hr.get_by_role("row", name="2 rows left out").get_by_role("link").click()
        arrive_at(hr, "40 people are invited")
        expect(hr.get_by_role("row", name="Bala Nair")).to_contain_text("not a valid email")

        be_verified(new_page(PHONE), eventually(lambda: emailed_link(server, EMAIL)))
        eventually(lambda: any("1 report is ready" in path.read_text() for path in tmp_path.rglob("*.eml")))

        click(hr, "Settings")
        hr.get_by_label("One digest a day").check()
        click(hr, "Save")
        arrive_at(hr, "Settings")
        expect(hr.get_by_label("One digest a day")).to_be_checked()

        click(hr, "API and webhook")
        click(hr, "Make a key")
        expect(hr.get_by_role("main")).to_contain_text("It is not shown again")
        arrive_at(hr, "Settings")
        key = re.search(r"vd_test_\S{43}", hr.inner_text("main"))[0]
        order = {"reference": "hire-1", "name": "Chitra Menon", "email": "chitra@example.com"}
        headers = {"Authorization": f"Bearer {key}"}
        assert requests.post(f"{server.url}/api/clients/orders/", json=order, headers=headers, timeout=30).ok
        click(hr, "Board")
        expect(hr.get_by_role("row", name="Chitra Menon")).to_be_visible()
