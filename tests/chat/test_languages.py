"""Choosing a language: by the switch, in words, or from an offer."""

import re

import polib
import pytest
from django.conf import settings as configured
from django.test import Client
from django.utils import translation

from chat.handover import hand_back, take_over
from chat.languages import script_of
from chat.models import Conversation
from chat.topics import built_in
from chat.turns import open_turn
from chat.understanding import loading
from chat.understanding.examples import shipped_examples
from core.models import WidgetSite
from tests.bgv.conftest import own_files  # noqa: F401
from tests.bgv.journey import Candidate
from tests.dialogue import Person
from tests.onboarding.founders import confirming, researched, understood
from tests.standins.website import Website

pytestmark = pytest.mark.django_db

IN_HINDI, OFFER = "हम हिंदी में बात करेंगे", "हम हिंदी में भी बात कर सकते हैं"
COOKIE = configured.LANGUAGE_COOKIE_NAME


def in_hindi(person):
    return person.submits("language", language="hi")


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def start(browser, **opening):
    browser.get("/new/")
    browser.post("/start/", opening)
    return Conversation.objects.latest("created_at")


def test_the_action_says_so_and_offers_the_step_again():
    asha = in_hindi(Person("onboarding")).hears(IN_HINDI, "नाम")
    assert [message.get("language") for message in asha.latest] == [None, "hi", None]
    assert (asha.latest[0]["text"], asha.answer["language"]) == ("हिंदी", "hi")
    asha.submits("language", language="en").hears("we'll talk in English", "your name")
    assert asha.sends(action="language", data={"language": "xx"}).status_code == 400


def test_buttons_that_were_shown_in_the_other_language_are_spent():
    asha = in_hindi(confirming())
    assert asha.presses("Yes, that's right").latest[0]["refusal"]


def test_it_works_while_staff_have_the_conversation(admin_user):
    asha = Person("onboarding")
    with open_turn(asha.id) as turn:
        take_over(turn, admin_user)
    assert in_hindi(asha.looks()).heard == "ठीक है, हम हिंदी में बात करेंगे।"
    assert asha.says("speak English").heard == "All right, we'll talk in English."
    asha.says("मुझे मदद चाहिए")
    assert asha.heard == ""
    with open_turn(asha.id) as turn:
        hand_back(turn, admin_user)
    asha.looks().hears("your name")


@pytest.mark.parametrize("agent", [None, "onboarding", "bgv"])
@pytest.mark.parametrize("words", ["Hindi me baat karo", "Hindi", "हिन्दी में बोलिए", "please reply to me in hindi"])
def test_a_request_in_words_switches(agent, words):
    asha = Person(agent).says(words).hears(IN_HINDI)
    assert (understood(asha), asha.details, OFFER in asha.heard) == (["language:hi"], {}, False)
    assert understood(asha.says("speak English").hears("we'll talk in English")) == ["language:en"]
    assert asha.conversation.waiting_since is None


def test_a_mention_of_a_language_is_no_request():
    assert Person("bgv").says("I studied in a Hindi medium school").conversation.language == "en"


def test_devanagari_is_answered_as_usual_and_hindi_is_offered_once():
    asha = Person("bgv").says("कितने पैसे लगेंगे?").hears(OFFER, "₹")
    assert (understood(asha), asha.conversation.language) == (["topic:price"], "en")
    assert OFFER not in asha.says("कितना समय लगेगा?").heard


def test_the_offer_takes_no_yes_and_outlasts_its_step():
    asha = confirming().says("रद्द करें").hears(OFFER)
    assert asha.latest[-1]["text"].endswith("Are you sure you want to cancel?")
    asha.says("हाँ")
    assert (asha.state, asha.conversation.language) == ("CANCELLED", "en")
    asha.presses("हिंदी में बात करें").hears(IN_HINDI)


def test_someone_who_left_hindi_is_not_offered_it():
    asha = in_hindi(Person("bgv")).submits("language", language="en")
    assert OFFER not in asha.says("कितने पैसे लगेंगे?").heard


@pytest.mark.parametrize(
    ("text", "script"),
    [("मेरा PAN नहीं है", "DEVANAGARI"), ("my name is मीरा", "LATIN"), ("José", "LATIN"), ("₹5 👍", "")],
)
def test_a_messages_script_is_that_of_most_of_its_words(text, script):
    assert script_of(text) == script


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("मदद", "command:help"),
        ("स्टेटस", "command:status"),
        ("रद्द करें", "command:cancel"),
        ("फिर से शुरू करें।", "command:restart"),
        ("रोकें", "command:stop"),
        ("किसी व्यक्ति से बात करें", "command:human"),
        ("दूसरे डिवाइस पर जारी रखें", "topic:continue_later"),
        ("आपका डेटा", "topic:download_data"),
        ("मुझे मदद चाहिए", "command:help"),
        ("मेरा काम कहाँ तक पहुँचा", "command:status"),
        ("दोबारा शुरू करो", "command:restart"),
        ("पैसे वापस मिलेंगे क्या", "topic:refund"),
        ("कौन से कागज़ लगेंगे", "topic:documents_needed"),
        ("मेरी रिपोर्ट कौन देखेगा", "topic:who_sees"),
    ],
)
@pytest.mark.parametrize("agent", ["onboarding", "bgv"])
def test_what_we_tell_people_to_type_and_ordinary_hindi_are_understood(agent, words, meaning):
    assert understood(in_hindi(Person(agent)).says(words)) == [meaning]


def test_each_topics_hindi_title_asks_about_it():
    with translation.override("hi"):
        titles = {key: str(topic.title) for key, topic in built_in.items()}
    asha = in_hindi(Person())
    assert {key: understood(asha.says(title)) for key, title in titles.items()} == {
        key: [f"topic:{key}"] for key in titles
    }


@pytest.mark.parametrize(
    ("answer", "is_cancelled"),
    [("हाँ, रद्द करें", True), ("हां रद्द करें।", True), ("जी हाँ", True), ("नहीं जारी रखें", False), ("नहीं", False)],
)
def test_a_label_can_be_typed_in_any_usual_spelling(answer, is_cancelled):
    asha = in_hindi(Person("onboarding")).says("रद्द करें").says(answer)
    assert understood(asha) == ["action:confirm" if is_cancelled else "action:keep_going"]
    assert (asha.state == "CANCELLED") == is_cancelled


def test_a_founder_skips_undoes_and_approves_in_hindi(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    assert understood(in_hindi(researched()).says("छोड़ें")) == ["action:skip"]
    with Website() as site:
        asha = in_hindi(researched(site))
    assert understood(asha.says("remove awards").says("पहले जैसा करें")) == ["action:undo"]
    assert understood(asha.says("मंजूर करें")) == ["action:approve"]


def test_a_candidate_asks_to_pay_and_to_withdraw_in_hindi():
    ravi = in_hindi(Candidate().reaches_pay_now())
    assert understood(ravi.says("अभी पेमेंट करें")) == understood(ravi.says("Pay Now"))
    assert understood(ravi.says("मेरी सहमति वापस लें")) == understood(ravi.says("withdraw my consent"))


# Pages


def test_a_pages_switch_carries_to_other_pages_and_new_conversations(client):
    assert 'value="hi"' in client.get("/sign-in/?next=/your-data/").text
    assert client.post("/language/", {"language": "hi", "next": "/sign-in/?next=/x/"}).url == "/sign-in/?next=/x/"
    for path in ("/new/", "/your-data/", "/sign-in/", "/policies/terms/", "/nowhere/"):
        page = client.get(path)
        assert (language_of(page), 'value="en"' in page.text) == ("hi", True)
        assert {"Cookie", "Accept-Language"} <= set(page["Vary"].split(", "))
    assert start(client, agent="bgv").language == "hi"


def test_the_switch_leads_only_to_our_own_pages_and_languages(client):
    assert client.post("/language/", {"language": "hi", "next": "//elsewhere.example/"}).url == "/"
    assert client.post("/language/", {"language": "xx"}).status_code == 400


def test_a_page_about_a_conversation_switches_it_for_its_owner_only(client):
    conversation = start(client, agent="onboarding")
    path = f"{conversation.get_absolute_url()}continue/"
    assert f'name="conversation" value="{conversation.pk}"' in client.get(path).text
    choice = {"language": "hi", "conversation": conversation.pk, "next": path}
    Client().post("/language/", choice)
    assert language_of(client.get(path)) == "en"
    for _twice in range(2):
        assert language_of(client.post("/language/", choice, follow=True)) == "hi"
    assert conversation.messages.filter(payload__language="hi").count() == 1


def test_first_words_choose_for_the_browser_and_an_older_chat_does_not_undo_that(client):
    older = start(client, agent="bgv")
    start(client, text="Hindi me baat karo")
    assert language_of(client.get(older.get_absolute_url())) == "en"
    assert language_of(client.get("/your-data/")) == "hi"
    start(client, agent="bgv")  # which reopens it, from a page in Hindi
    older.refresh_from_db()
    assert older.language == "hi"


@pytest.mark.parametrize("path", ["/admin/login/", "/hires/", "/sources/nothing/", "/c/{}/organisation/"])
def test_pages_for_staff_employers_and_sources_stay_english_and_have_no_switch(client, path):
    client.cookies[COOKIE] = "hi"
    page = client.get(path.format(start(client, agent="onboarding").pk), follow=True)
    assert (language_of(page), 'id="language"' in page.text) == ("en", False)


def test_the_widgets_script_is_cached_for_each_language(client):
    WidgetSite.objects.create(origin="https://careers.example")
    script = client.get("/widget.js", headers={"Accept-Language": "hi-IN"})
    assert '"language": "hi"' in script.text
    assert {"Cookie", "Accept-Language"} <= set(script["Vary"].split(", "))


def test_too_many_requests_are_refused_in_hindi_alone(settings, client):
    settings.RATE_LIMIT_SCALE = 0
    refusal = client.post("/api/conversations/", {}, content_type="application/json", headers={"Accept-Language": "hi"})
    assert refusal["Retry-After"]
    assert not re.search("[a-z]", refusal.json()["detail"])


# A third language


@pytest.fixture
def tamil(settings, tmp_path, monkeypatch):
    """A catalogue and some examples. The matcher learns only the languages' examples, to be quick."""
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for english, translated in {
        "All right, we'll talk in %(language)s.": "சரி, %(language)s மொழியில் பேசலாம்.",
        "We can also talk in %(language)s.": "%(language)s மொழியிலும் பேசலாம்.",
        "Talk in %(language)s": "%(language)s மொழியில் பேசு",
        "What would you like to do?": "என்ன செய்ய வேண்டும்?",
    }.items():
        catalogue.append(polib.POEntry(msgid=english, msgstr=translated))
    (tmp_path / "ta/LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(str(tmp_path / "ta/LC_MESSAGES/django.mo"))
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, ("ta", "தமிழ்")]
    settings.CACHE_DIR = tmp_path
    examples = {label: shipped_examples()[label] for label in ("language/en", "language/hi")}
    examples["language/ta"] = ["தமிழில் பேசுங்கள்", "தமிழில் எழுதுங்கள்", "தமிழில் சொல்லுங்கள்", "tamil please"]
    examples["unknown"] = ["இன்று மழை வருமா", "இன்று வெயில் அதிகம்", "who won the match"]
    matcher = loading.make_matcher(examples)
    monkeypatch.setattr(loading, "load_matcher", lambda: matcher)


def test_another_language_is_a_catalogue_and_some_examples(tamil, client):
    asked = Person().says("தயவுசெய்து தமிழில் பேசுங்கள்").hears("சரி, தமிழ்", "என்ன செய்ய வேண்டும்?")
    assert understood(asked) == ["language:ta"]

    offered = Person().says("இன்று மழை வருமா").hears("தமிழ் மொழியிலும் பேசலாம்", "What would you like to do?")
    offered.presses("தமிழ் மொழியில் பேசு").hears("என்ன செய்ய வேண்டும்?")

    assert re.findall(r'name="language" value="(\w+)"', client.get("/sign-in/").text) == ["hi", "ta"]
    assert language_of(client.get("/sign-in/", headers={"Accept-Language": "ta"})) == "ta"
