from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1366, "height": 820}, "color_scheme": "light"}
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "is_mobile": True, "has_touch": True}


def say(page, text):
    expect(page.get_by_role("button", name="Send", exact=True)).to_be_enabled()
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def press(page, label):
    page.get_by_role("log").get_by_role("button", name=label).last.click()


def see(page, text):
    expect(page.get_by_role("log")).to_contain_text(text)


def assert_usable(page):
    """No accessibility violation, and nothing wider than the screen."""
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate(
        "[document.body, ...document.querySelectorAll('.scroller')].every(e => e.scrollWidth <= e.clientWidth)"
    )
