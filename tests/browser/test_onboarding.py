import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, assert_usable, press, say, see
from tests.live import Server
from tests.onboarding.brochures import BROCHURE, pdf_of
from tests.standins.gemini import API_KEY, GeminiStandIn, searches
from tests.standins.website import COMPANY_NAME, Website


def start(page, server):
    page.goto(server.url)
    page.get_by_role("button", name="Set up my company").click()
    see(page, "What's your name?")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_founder_goes_from_hello_to_a_downloaded_profile(new_page, server, screen):
    page = new_page(screen)
    start(page, server)
    say(page, f"I'm Asha Rao from {COMPANY_NAME}")
    see(page, "Nice to meet you, Asha")

    with Website() as site:
        press(page, "Fill in a form instead")
        expect(page.get_by_label("First name")).to_have_value("Asha")
        page.get_by_label("Phone number").fill("81234 56789")
        page.get_by_label("Email").fill("asha@mail.example")
        page.get_by_label("Website", exact=True).fill(site.url)
        page.get_by_label("City").fill("Mysuru")
        page.get_by_label("Country").fill("India")
        assert_usable(page)
        press(page, "Save details")
        see(page, "+91 81234 56789")
        assert_usable(page)
        press(page, "Yes, that's right")
        see(page, "How does your profile look?")
    assert_usable(page)

    say(page, "fix the awards")
    editor = page.get_by_label("What this section says")
    editor.fill(editor.input_value().replace("ISO 22000:2018 certified", "Green Cup, 2026"))
    assert_usable(page)
    press(page, "Save section")
    see(page, "I've changed Awards & Recognition")
    assert_usable(page)

    press(page, "Approve")
    page.get_by_role("link", name="View profile").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(COMPANY_NAME)
    page.get_by_role("button", name="Show my phone and email").click()
    expect(page.get_by_role("main")).to_contain_text("asha@mail.example")
    expect(page.get_by_role("main")).to_contain_text("Green Cup, 2026")
    assert_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_search_is_shown_with_its_suggestions_before_the_interview(new_page, tmp_path):
    found = "Kaveri builds cold rooms."
    with (
        GeminiStandIn() as google,
        Server(tmp_path, GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server,
    ):
        google.reply(f"1. Company Overview\n{found}", when=searches, cite={found: "news.example"})
        page = new_page(PHONE)
        start(page, server)
        say(page, f"I'm Asha Rao from {COMPANY_NAME} in Mysuru, India. +91 81234 56789, asha@mail.example")
        press(page, "No website yet")
        press(page, "Yes, that's right")
        see(page, "what does your company do?")

        expect(page.get_by_role("link", name="news.example")).to_be_visible()
        expect(page.frame_locator("iframe").get_by_text("Search")).to_have_css("color", "rgb(26, 115, 232)")
        assert_usable(page)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_founder_with_only_a_brochure_gets_a_profile(new_page, server, screen):
    page = new_page(screen)
    start(page, server)
    say(page, f"I'm Asha Rao from {COMPANY_NAME} in Mysuru, India. +91 81234 56789, asha@mail.example")
    press(page, "No website yet")
    press(page, "Yes, that's right")
    press(page, "Add a PDF, link or text")
    press(page, "Read it")
    expect(page.get_by_text("Give one of these")).to_be_visible()
    assert_usable(page)

    brochure = {"name": "Brochure.pdf", "mimeType": "application/pdf", "buffer": pdf_of(BROCHURE)}
    page.get_by_label("A PDF, such as your brochure").set_input_files(brochure)
    press(page, "Read it")
    see(page, "what sets you apart?")
    press(page, "Skip the rest")
    press(page, "Approve")
    page.get_by_role("link", name="View profile").click()
    expect(page.get_by_role("main")).to_contain_text("Blast freezers")
    expect(page.get_by_role("heading", name="Recent News")).to_have_count(0)
    assert_usable(page)
