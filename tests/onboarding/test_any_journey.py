"""Whatever a person does, in whatever order, the journey stays sound and can still be finished."""

from contextlib import suppress

import pytest
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from onboarding.details import DETAILS
from onboarding.models import ProfileVersion
from tests.dialogue import Person
from tests.onboarding.founders import confirming, details_for, researched

WORDS = """
    yes|no|skip|stop|cancel|start over|undo|help|why?|Meera|98765 43210|we have no website|keep it brief
    remove the awards|change my city to Pune|change our company name to Acme Tools|that's not my company|fix the news
""".strip().replace("\n    ", "|").split("|")  # fmt: skip


@pytest.mark.django_db
def test_no_order_of_words_buttons_and_jobs_breaks_the_journey(company_site):
    class Journey(RuleBasedStateMachine):
        @initialize(start=st.sampled_from([confirming, researched, None]), has_site=st.booleans())
        def begin(self, start, has_site):
            self.person = start(company_site if has_site else None) if start else Person("onboarding")

        @rule(text=st.sampled_from(WORDS))
        def say(self, text):
            assert self.person.says(text).heard

        @rule(back=st.integers(1, 8))
        def press(self, back):
            offered = [each for message in self.person.messages for each in message.get("buttons", ())]
            with suppress(IndexError):
                button = [each for each in offered if each["type"] == "postback"][-back]
                assert self.person.submits(button["action"], **button["data"]).heard

        @rule(job=st.sampled_from([None, "onboarding.research_company"]))
        def wait(self, job):
            self.person.waits(only=job)

        @invariant()
        def details_are_only_details_and_completed_means_approved(self):
            assert set(self.person.details) <= {*DETAILS, "website_not_ready"}
            if self.person.state == "COMPLETED":
                profile = self.person.conversation.profile
                assert profile.current == profile.approved
                assert profile.approved.details == self.person.details

        def teardown(self):
            person = getattr(self, "person", None)
            if person is None or person.submits("keep_going").waits().state == "CANCELLED":
                return
            ways_on = {
                "COLLECTING": lambda: person.submits("details", **details_for()),
                "CONFIRMING": lambda: person.presses("Yes, that's right"),
                "RESEARCHING": lambda: person.presses("Try again"),
                "INTERVIEWING": lambda: person.says("skip the rest"),
                "DRAFTING": lambda: person.presses("Try again"),
                "REVIEWING": lambda: person.presses("Approve"),
                "COMPLETED": person.looks,
            }
            for _ in ways_on:
                ways_on[person.state]().waits()
            assert person.state == "COMPLETED"
            assert ProfileVersion.objects.filter(profile__conversation=person.id).exclude(approved_at=None).exists()

    run_state_machine_as_test(Journey, settings=hypothesis_settings(max_examples=15, stateful_step_count=20))
