from playwright.sync_api import expect

from tests.browser.pages import PHONE, arrive_at, assert_usable, click, see
from tests.standins.website import COMPANY_NAME, Website

ABOUT_ASHA = f"मेरा नाम आशा राव है, फ़ोन 8123456789, ईमेल asha@mail.example, कंपनी का नाम {COMPANY_NAME}, शहर मैसूर, देश भारत"


def say(page, text, reply):
    expect(page.locator("#chat[data-ready]")).to_be_visible()
    page.locator("#text").fill(text)
    page.keyboard.press("Enter")
    see(page, reply)


def test_a_founder_gets_a_profile_in_hindi_on_a_phone(server, new_page):
    page = new_page(PHONE | {"locale": "hi-IN"})
    page.goto(server.url)
    click(page, "मेरी कंपनी सेटअप करें")
    say(page, ABOUT_ASHA, "कंपनी की वेबसाइट क्या है?")
    with Website() as site:
        say(page, site.url, "क्या सब सही है?")
        say(page, "हाँ", "प्रोफ़ाइल कैसी लगी?")
    say(page, "मेरा फ़ोन और ईमेल दिखाएँ", "सीधा फ़ोन: +91 81234 56789")
    say(page, "परिचय बदलें", "“कंपनी का परिचय” सेक्शन यहाँ बदलें")
    assert_usable(page)
    for english in ("Company Overview", "Contact Information", "You told us", "Source:"):
        expect(page.get_by_role("log")).not_to_contain_text(english)
    say(page, "मंज़ूर करें", "धन्यवाद, आशा!")
    click(page, "प्रोफ़ाइल देखें")
    arrive_at(page, COMPANY_NAME)
    expect(page.get_by_role("heading", name="प्रोडक्ट और सेवाएँ")).to_be_visible()
