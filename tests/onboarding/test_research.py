import pytest
from django.db import connection

from tests.dialogue import Person, run_jobs
from tests.live import RemotePerson, Server
from tests.onboarding.founders import claims, confirming, details_for, document, researched, stream_endings
from tests.standins.website import ALL_JAVASCRIPT, EMPTY, Website

pytestmark = pytest.mark.django_db


def test_the_website_becomes_a_draft_with_sources_and_then_a_profile(company_site):
    asha = confirming(company_site)
    assert company_site.requests == []
    asha.presses("Yes, that's right").waits()

    assert asha.state == "REVIEWING"
    assert stream_endings(asha) == ["research_complete", "profile_complete"]
    assert claims(asha, "research")[4]["Meera Raghavan, Co-founder & CEO"] == f"{company_site.url}/team"
    assert claims(asha)[7]["Contact person: Asha Rao"] is None
    assert all(section["sources"] for section in document(asha)["content"]["sections"])


@pytest.mark.parametrize(
    ("pages", "down", "reason"),
    [({}, True, "reach your website"), (EMPTY, False, "no text"), (ALL_JAVASCRIPT, False, "JavaScript")],
)
def test_a_site_with_nothing_to_read_gives_unknown_sections_and_questions(company_site, settings, pages, down, reason):
    settings.SITE_RENDERER = "off"
    company_site.pages, company_site.down = pages, down
    asha = researched(company_site).hears(reason, "what does your company do?")
    assert stream_endings(asha) == ["research_complete"]
    assert document(asha, "research")["text"].count("Unknown") == 9
    assert "Source" not in document(asha, "research")["text"]


def test_a_site_that_was_down_can_be_tried_again(company_site):
    company_site.down = True
    asha = researched(company_site)
    company_site.down = False
    assert asha.presses("Try the research again").waits().state == "REVIEWING"


def test_a_loopback_site_is_not_read_by_default():
    with Website() as site:
        researched(site).hears("public internet")
        assert site.requests == []


def test_with_no_website_the_answers_make_the_profile():
    asha = researched().hears("no website")
    asha.says("yes").hears("own words", "what does your company do?")
    asha.says("our background is in logistics").says("why do you ask?").hears("main products")
    asha.says("Cold rooms\nSensors").says("skip").presses("Skip the rest").waits()

    profile = claims(asha)
    assert profile[1] == {"Our background is in logistics": None}
    assert list(profile[3]) == ["Cold rooms", "Sensors"]
    assert profile[2] == profile[4] == profile[9] == {}


@pytest.mark.parametrize("words", ["thats all", "bas ho gaya", "ok approve", "I'm done.", "enough"])
def test_having_had_enough_ends_the_interview_and_is_no_answer(words):
    asha = researched().says("We build cold rooms").says(words).waits()
    assert (asha.state, claims(asha)[3]) == ("REVIEWING", {})


def test_five_skips_end_the_interview():
    asha = researched()
    for _ in range(5):
        assert asha.state == "INTERVIEWING"
        asha.says("skip")
    assert asha.waits().state == "REVIEWING"


def test_stopped_research_can_be_retried_or_replaced_by_questions(company_site):
    asha = confirming(company_site).says("yes").submits("stop").waits()
    assert (asha.state, stream_endings(asha)) == ("RESEARCHING", ["research_error"])
    assert asha.says("try again").waits().state == "REVIEWING"

    meera = confirming(company_site).says("yes").says("stop").presses("Answer questions instead")
    assert list(claims(meera.says("We make ice.").says("skip the rest").waits())[1]) == ["We make ice."]


def test_stopped_writing_can_be_retried(company_site):
    asha = confirming(company_site).says("yes").waits(only="onboarding.research_company").submits("stop")
    assert stream_endings(asha)[-1] == "profile_error"
    assert asha.waits().presses("Try again").waits().state == "REVIEWING"


def test_research_that_keeps_failing_ends_in_an_error_and_a_retry(company_site):
    asha = confirming(company_site).says("yes")
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE onboarding_research RENAME TO out_of_reach")
        for _ in range(3):
            with pytest.raises(AssertionError, match="crashed"):
                run_jobs(early=True)
        cursor.execute("ALTER TABLE out_of_reach RENAME TO onboarding_research")

    assert stream_endings(asha.looks().hears("went wrong")) == ["research_error"]
    assert "went wrong" not in document(asha.presses("Try again").waits())["text"]


def test_after_confirmation_only_an_explicit_correction_changes_a_detail(company_site):
    asha = confirming(company_site).says("yes").says("I'm in Delhi this week")
    assert asha.details["city"] == "Mysuru"
    assert "Based in: Pune, India" in claims(asha.says("change my city to Pune").waits())[7]


def test_the_wrong_company_leads_to_a_correction_and_new_research(company_site):
    with Website({"/": "<p>Kaveri Coldchain sells woollen hats to walkers in the hills of Wales.</p>"}) as other:
        asha = researched(other).says("skip the rest").waits().says("That's not my company").hears("Correct the name")
    asha.submits("details", company_website=company_site.url).says("yes").waits()
    assert "solar" in document(asha)["text"]
    assert "hats" not in document(asha)["text"]


def test_a_brief_profile_is_written_on_request_and_can_be_filled_out(company_site):
    asha = confirming(company_site).says("yes, but keep it brief").says("yes").waits()
    assert len(claims(asha)[4]) == 2
    assert len(claims(asha.says("make it more detailed").waits())[4]) == 3


def test_research_finishes_once_after_the_server_is_killed(tmp_path):
    with Website() as site, Server(tmp_path) as server:
        site.hold()
        asha = RemotePerson(server, "onboarding", details_for(site)).says("yes")
        assert site.requested.wait(60)
        server.kill()
        site.release()
        server.start()

        asha.waits_for("REVIEWING")
        assert stream_endings(asha) == ["research_complete", "profile_complete"]
        assert asha.says("approve").state == "COMPLETED"


@pytest.mark.parametrize("words", ["hi", "thanks!", "hmm", "go back"])
def test_small_talk_is_no_answer_in_the_interview(words):
    researched().says(words).hears("what does your company do?")


@pytest.mark.parametrize(
    "answer",
    [
        "We are a different business: we rent cold rooms by the day",
        "Selling data is not our business",
        "A different firm for a different age",
        "We take your long report and make it concise",
        "Send us a contract and we make it short and clear",
    ],
)
def test_an_answer_in_the_interview_is_kept_whole_though_it_sounds_like_a_request(answer):
    asha = researched().says(answer).hears("main products")
    assert list(claims(asha.says("skip the rest").waits())[1]) == [answer]


@pytest.mark.parametrize("words", ["that's not my company", "Sorry, wrong company", "no, this is a different company"])
def test_the_company_can_be_disowned_in_the_interview(words):
    researched().says(words).hears("Correct the name")


@pytest.mark.parametrize(
    "words", ["keep it brief", "yes keep it short", "Yes, and make it brief please", "ok. Keep it brief!"]
)
def test_a_wish_for_brevity_may_go_with_other_words(words):
    confirming().says(words).hears("keep the profile brief")


def test_stopped_research_is_retried_in_words(company_site):
    assert confirming(company_site).says("yes").says("stop").says("retry").waits().state == "REVIEWING"


def test_a_section_that_was_emptied_takes_a_new_answer():
    asha = researched().says("We make ice.").says("skip the rest").waits().says("remove the overview")
    asha.says("research again").waits().says("We rent cold rooms.").says("skip the rest").waits()
    assert list(claims(asha)[1]) == ["We rent cold rooms."]


@pytest.mark.parametrize(("typed", "kept"), [("kaveri coldchain", "Kaveri Coldchain"), ("KAVERI Coldchain",) * 2])
def test_a_name_in_lower_case_takes_the_sites_spelling(company_site, typed, kept):
    asha = Person("onboarding", details_for(company_site) | {"company_name": typed}).says("yes").waits()
    assert asha.details["company_name"] == document(asha)["content"]["company_name"] == kept
