import pytest

from chat.handover import NotYours, hand_back, reply_as_staff, take_over
from chat.turns import open_turn
from core.models import User
from tests.dialogue import Person
from tests.onboarding.founders import confirming

pytestmark = pytest.mark.django_db


def staff_step(step, person, staff, *args, **kwargs):
    with open_turn(person.id) as turn:
        step(turn, staff, *args, **kwargs)
    return person.looks()


def test_asking_for_a_person_joins_the_queue_and_the_agent_goes_on():
    asha = Person("onboarding").says("I want to talk to someone").hears("can't say how soon", "your name")
    since = asha.conversation.waiting_since
    asha.says("talk to a human").says("Asha").hears("last name")
    assert asha.conversation.waiting_since == since is not None


def test_the_agent_is_silent_during_a_takeover_and_then_resumes_its_step(admin_user):
    asha = staff_step(take_over, Person("onboarding"), admin_user).hears("has joined")
    assert (asha.says("Hello Ravi").heard, asha.submits("help").heard, asha.details) == ("", "", {})
    assert asha.conversation.waiting_since
    staff_step(reply_as_staff, asha, admin_user, "Is ABCPV1234D yours?").hears("ABCPVXXXXD")
    assert (asha.latest[-1]["role"], asha.conversation.waiting_since) == ("staff", None)
    staff_step(hand_back, asha, admin_user).hears("your name")
    assert asha.says("Asha").details == {"first_name": "Asha"}


def test_jobs_go_on_during_a_takeover_and_their_news_is_kept_for_after(admin_user):
    asha = staff_step(take_over, confirming().says("yes"), admin_user).waits()
    assert asha.state == "INTERVIEWING"
    assert {message["type"] for message in asha.latest} <= {"document"}
    staff_step(hand_back, asha, admin_user).hears("what does your company do")


def test_a_colleague_cannot_take_it_unawares(admin_user):
    colleague = User.objects.create(username="colleague", is_staff=True)
    asha = staff_step(take_over, Person(), admin_user)
    with pytest.raises(NotYours):
        staff_step(take_over, asha, colleague)
    staff_step(take_over, asha, colleague, taking_from=admin_user.pk)
    with pytest.raises(NotYours):
        staff_step(reply_as_staff, asha, admin_user, "Still here?")
