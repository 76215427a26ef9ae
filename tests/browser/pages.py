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


def click(page, label):
    page.get_by_role("button", name=label).or_(page.get_by_role("link", name=label)).first.click()


def arrive_at(page, heading):
    expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    assert_usable(page)


def assert_accessible(page, **scope):
    """An audit during which a live part was redrawn has judged elements that are gone, so it is made again."""
    page.wait_for_load_state()  # the styles and scripts too
    for _ in range(5):
        audited = page.evaluate_handle("[...document.querySelectorAll('body *')]")
        results = Axe().run(page, **scope)
        if not results.violations_count or audited.evaluate("all => all.every(each => each.isConnected)"):
            break
    assert results.violations_count == 0, results.generate_report()


def assert_usable(page):
    """No accessibility violation, and nothing wider than the screen."""
    assert_accessible(page)
    assert page.evaluate(
        "[document.body, ...document.querySelectorAll('.scroller')].every(e => e.scrollWidth <= e.clientWidth)"
    )
