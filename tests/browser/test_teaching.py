import pytest
from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE
from tests.browser.test_console import assert_desk_usable, sign_in
from tests.live import RemotePerson, Server
from tests.standins.hub import Hub


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_staff_teach_a_topic_from_a_question_that_was_not_answered(new_page, screen, tmp_path):
    with Server(tmp_path) as server:
        RemotePerson(server).says("how much does it cost?").says("who won the cricket match in Chennai yesterday")
        staff = sign_in(new_page(screen), server)
        staff.goto(f"{server.url}/admin/console/topic/add/")
        staff.locator("#id_title").fill("Do you follow sport?")
        staff.locator("#id_answer").fill("We only do verifications.")
        staff.locator("#id_examples").fill("who won the football\nwhat is the hockey score\nany tennis news")
        staff.get_by_role("button", name="Save", exact=True).click()
        expect(staff.get_by_text("Added by staff")).to_be_visible()
        assert_desk_usable(staff)

        staff.get_by_role("link", name="Unanswered").click()
        assert_desk_usable(staff)
        staff.get_by_role("link", name="Make it an example").click()
        staff.get_by_label("Example").fill("who won the cricket match")
        staff.get_by_label("Topic").select_option(label="Do you follow sport?")
        staff.get_by_role("button", name="Confirm").click()
        expect(staff.get_by_text("Nothing is waiting.")).to_be_visible()

        staff.get_by_role("link", name="Try a message").click()
        staff.get_by_label("Message").fill("who won that cricket match?")
        staff.get_by_role("button", name="Try it").click()
        expect(staff.locator("#result p").first).to_contain_text("Do you follow sport?")
        RemotePerson(server).says("who won that cricket match?").hears("We only do verifications.")


def test_without_the_language_model_the_chat_answers_and_the_dashboard_says_so(new_page, tmp_path):
    with Hub({}) as hub:
        no_model = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HOME": str(tmp_path / "hub"), "MODELS_DIR": ""}
        with Server(tmp_path, HF_ENDPOINT=hub.url, HF_HUB_OFFLINE="0", **no_model) as server:
            assert RemotePerson(server).says("how much would this cost me").latest[0]["understood"] == ["topic:price"]
            expect(sign_in(new_page(), server).get_by_text("language model could not be downloaded")).to_be_visible()
    assert hub.requests
