from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from chat import taught
from chat.models import Conversation, Message
from chat.understanding.encoder import Encoder
from chat.understanding.examples import shipped_examples
from chat.understanding.loading import current_matcher, load_matcher
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from console.teaching import questions, topics
from console.teaching.models import Topic, UnansweredQuestion
from core.models import AuditEntry
from tests.console.staff import Staff
from tests.dialogue import Person
from tests.live import RemotePerson, Server, eventually

pytestmark = pytest.mark.django_db

TOPICS, QUESTIONS = "/admin/console/topic/", "/admin/console/unansweredquestion/"
APP = {
    "title": "Is there an app?",
    "answer": "There is no app. This page works on any phone.",
    "examples": "do you have a mobile app\r\nis there an android app\r\ncan I download your app on iphone",
    "is_active": "on",
}
OFF_TOPIC = "who won the cricket match in Chennai yesterday"


@pytest.fixture(autouse=True)
def forget_what_was_taught():
    yield
    taught.use_topics({})
    topics._versions.clear()


@pytest.fixture
def meera():
    return Staff()


def saves(staff, page, **data):
    assert staff.opens_form(f"{TOPICS}{page}/").send(**data).status_code == 302
    topics.refresh_topics()


def understood(text):
    return Person().says(text).latest[0]["understood"]


def listed(staff):
    return [text for _message, text in staff.opens(QUESTIONS).context["rows"]]


def test_three_examples_teach_a_topic_until_it_is_turned_off(meera):
    saves(meera, "add", **APP)
    topic = Topic.objects.get(is_built_in=False)
    asha = Person().says("do u have an android mobile app?").hears("There is no app")
    assert "Question: Is there an app?" in meera.reads(asha)
    assert AuditEntry.objects.filter(action="topic.added", actor="staff:meera").exists()
    assert understood("how much does it cost?") == ["topic:price"]

    saves(meera, f"{topic.key}/change", **APP | {"is_active": ""})
    assert f"topic:{topic.key}" not in understood("do you have a mobile app")


def test_a_reworded_answer_keeps_its_buttons_and_can_be_taken_back(meera):
    def answer():
        return Person().says("are you a bot?").latest[1]

    built_in = answer()
    saves(meera, "is_bot/change", answer="I am <b>software</b>.")
    assert (answer()["text"], answer()["buttons"]) == ("I am <b>software</b>.", built_in["buttons"])
    saves(meera, "is_bot/change", answer="")
    assert answer()["text"] == built_in["text"]


def test_every_built_in_topic_opens_and_says_that_its_answer_is_personal(meera):
    for topic in Topic.objects.all():
        assert "worked out for each person" in meera.opens(f"{TOPICS}{topic.key}/change/").text


def test_a_stale_page_does_not_overwrite_a_colleagues_answer(meera):
    page = meera.opens_form(f"{TOPICS}is_bot/change/")
    saves(Staff("ravi"), "is_bot/change", answer="Yes.")
    assert "changed after you opened" in page.is_refused(answer="No.").text
    assert Topic.objects.get(pk="is_bot").answer == "Yes."


@pytest.mark.parametrize(
    ("examples", "refusal"),
    [
        ("any app\nAny app!\nan app", "at least 3"),
        ("any app\nan app\nring 98765 43210 about the app", "without the email address or number"),
        ("any app\nan app\nyes", "already means something else"),
        ("any app\nan app\n" + "app " * 60, "too long"),
    ],
)
def test_bad_examples_are_refused(meera, examples, refusal):
    assert refusal in meera.opens_form(f"{TOPICS}add/").is_refused(**APP | {"examples": examples}).text


def test_no_example_makes_anything_but_its_topic_likelier():
    shipped, labels = load_matcher(), {label for label in shipped_examples() if not label.startswith("not ")}
    lookalikes = ["please do not cancel", "cancel it now please", "what if I restart", "yes but wait"]
    taught.use_topics({"refund": taught.TaughtTopic("", "", lookalikes, True)})
    for text in [*lookalikes, *shipped_examples()["command/cancel"][:30]]:
        before, after = (each.chances(each.margins(text), labels) for each in (shipped, current_matcher()))
        assert all(after[label] <= before[label] + 1e-6 for label in before.keys() - {"topic/refund"})


def test_only_new_examples_are_encoded_and_a_failure_changes_nothing(meera, monkeypatch):
    if not load_matcher().encoder:
        pytest.skip("The language model is missing. `make test` fetches it.")
    saves(meera, "add", **APP)
    meera.opens_form(f"{TOPICS}is_bot/change/").send(answer="Software.", examples="is this a tin man")
    encoded = []

    def run_out_of_memory(self, texts):
        encoded.extend(texts)
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(Encoder, "encode", run_out_of_memory)
        with pytest.raises(MemoryError):
            topics.refresh_topics()
    assert encoded == ["is this a tin man"]
    Person().says("do you have a mobile app").hears("There is no app")
    topics.refresh_topics()
    Person().says("is this a tin man").hears("Software.")


def test_trying_a_message_shows_its_chances_and_stores_nothing(meera):
    Person("onboarding")
    [_reception, (step, _title)] = meera.opens(f"{TOPICS}try/").context["form"].fields["step"].choices
    before = Message.objects.count(), list(Conversation.objects.values())
    for each in ("", step):
        trial = meera.browser.post(f"{TOPICS}try/", {"text": "how much does it cost?", "step": each}).context["trial"]
        assert (str(trial.meanings[0]), trial.chances[0][0]) == ("topic:price", "topic:price")
    assert (Message.objects.count(), list(Conversation.objects.values())) == before


def test_an_unanswered_question_is_masked_and_becomes_a_reworded_example(meera):
    asha = Person().says("how much does it cost?").says(OFF_TOPIC)
    asha.conversation.messages.filter(text=OFF_TOPIC).update(text="score to a@example.com or +91 98765 43210")
    assert listed(meera) == ["score to [email] or [number]"]

    page = meera.opens_form(f"{QUESTIONS}{UnansweredQuestion.objects.get().pk}/teach/")
    assert "example.com" not in page.text
    assert page.send(topic="about", example="send me the cricket score").status_code == 302
    assert "already sent" in page.is_refused(topic="price", example="what is the score").text
    topics.refresh_topics()
    assert (listed(meera), understood("send me the cricket score")) == ([], ["topic:about"])


def test_a_dismissed_question_stays_away_and_a_later_one_is_not_dismissed_with_it(meera):
    Person().says(OFF_TOPIC)
    [(message, _text)] = meera.opens(QUESTIONS).context["rows"]
    Person().says(f"{OFF_TOPIC} evening")
    for _twice in range(2):
        meera.browser.post(QUESTIONS, {"dismiss": f"{message.pk} nonsense"})
    assert listed(meera) == [f"{OFF_TOPIC} evening"]
    assert AuditEntry.objects.filter(action="question.dismissed").count() == 1


def test_the_list_leaves_out_what_is_erased_private_old_or_meant_for_staff(meera):
    erased, private, old, taken = Person().says(OFF_TOPIC), Person().says(OFF_TOPIC), Person().says(OFF_TOPIC), Person()
    meera.does("take_over", taken, reason="Testing")
    taken.says(OFF_TOPIC)
    assert len(listed(meera)) == 3

    erase_conversation(erased.conversation.pk, Erasure.Cause.REQUESTED, actor="person")
    private.conversation.messages.update(owner_only=True)
    old.conversation.messages.update(created_at=timezone.now() - timedelta(days=31))
    assert (listed(meera), UnansweredQuestion.objects.count()) == ([], 2)


def test_a_flood_is_bounded(meera, monkeypatch):
    Person().says(OFF_TOPIC)
    flooder = Person()
    for _again in range(8):
        flooder.says(f"{OFF_TOPIC} evening")
    assert listed(meera) == [f"{OFF_TOPIC} evening"] * 5 + [OFF_TOPIC]
    monkeypatch.setattr(questions, "MOST", 4)
    assert len(listed(meera)) == 4


def test_support_may_read_a_topic_but_not_change_it():
    support = Staff("sam", "support")
    support.opens(f"{TOPICS}is_bot/change/")
    assert support.browser.post(f"{TOPICS}is_bot/change/", {"answer": "No."}).status_code == 403


def test_a_running_server_takes_up_what_another_process_saved(tmp_path):
    with Server(tmp_path) as server:
        add = "Topic.objects.create(key='app', title='App?', answer='There is no app.', examples='any android app')"
        assert server.manage("shell", "-c", add).returncode == 0
        eventually(lambda: "There is no app." in RemotePerson(server).says("any android app").heard)


def in_hindi():
    return Person().submits("language", language="hi")


def test_a_taught_topic_can_be_translated(meera):
    hindi = {"title_hi": "क्या कोई ऐप है?", "answer_hi": "कोई ऐप नहीं है।"}
    saves(meera, "add", **APP | hindi)
    key = Topic.objects.get(is_built_in=False).key
    assert [message["text"] for message in in_hindi().submits("topic", topic=key).latest[:2]] == list(hindi.values())
    Person().says("do you have a mobile app").hears("There is no app")
    assert hindi["answer_hi"] in meera.opens(f"{TOPICS}{key}/change/").text

    reader = Staff("ravi", role=None)
    reader.user.user_permissions.add(Permission.objects.get(codename="view_topic"))
    assert hindi["answer_hi"] in reader.opens(f"{TOPICS}{key}/change/").text


def test_an_untranslated_rewording_says_so_and_a_hindi_one_leaves_the_english_alone(meera):
    saves(meera, "refund/change", answer="We refund within a week.")
    in_hindi().submits("topic", topic="refund").hears("अनुवाद अभी नहीं किया है:\n\nWe refund within a week.")
    assert ">Hindi<" in meera.opens(TOPICS).text

    saves(meera, "is_bot/change", answer_hi="मैं सॉफ़्टवेयर हूँ।")
    in_hindi().says("are you a bot?").hears("मैं सॉफ़्टवेयर हूँ।")
    Person().says("are you a bot?").hears("I'm an automated assistant")
