"""Candidates whom a partner asked for. Each picks a college from the directory, which is then written to at once."""

import re
import time
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F
from django.utils import timezone

from benchmarks.faults.people import Candidate
from bgv.checks.results import ask_for_more, record_outcome
from bgv.models import Check, Outcome, Partner, Source, SourceRequest, Task
from bgv.models.checks import Step
from bgv.partners.requesting import order_task
from chat.access import issue_token
from chat.turns import open_turn
from core.jobs import enqueue
from core.models import Job
from tests.bgv.journey import CARDS, E_PAN, EDUCATION, IDENTITY, path_of
from tests.bgv.sources import SIGNATURE, all_correct

WITHDRAWN = "withdrew"
HANDOVER_S = 2  # an email that the mail server is already taking cannot be called back


class Hire(Candidate):
    """Its steps look at what is stored, so each can be tried again after the database has crashed."""

    def begin(self) -> None:
        while True:
            try:
                self.college, task = self.enlist()
            except DatabaseError:
                self.pause()
            else:
                self.join(str(task.conversation_id), issue_token(task.conversation))
                return
            finally:
                connection.close()

    def enlist(self) -> tuple[Source, Task]:
        college, _is_new = Source.objects.get_or_create(
            kind="institution", name=f"College {self.number}", email=self.registrar, simulated=False
        )
        partner = Partner.objects.get_or_create(name=f"Partner {self.number}", simulated=False)[0]
        task, _is_new = order_task(partner, reference="1", name=IDENTITY["name"], email=self.email, auto_start=True)
        return college, task

    @property
    def registrar(self) -> str:
        return f"registrar@college{self.number}.example"

    @property
    def claims(self) -> dict[str, dict[str, Any]]:
        return super().claims | {"education": EDUCATION | {"institution": self.college.name, "source": self.college.pk}}

    @property
    def registrars_emails(self) -> list[str]:
        return self.site.mail.texts_for(self.registrar)

    @property
    def registrars_link(self) -> str:
        return path_of(re.findall(r"http\S+", self.registrars_emails[0])[0])

    def make_checks(self, task: Task) -> None:
        check = task.checks.get(kind="education")
        if check.step == Step.FINAL:
            super().make_checks(task)
        elif asked := check.source_requests.exclude(sent_at=None).first():
            self.go_on(check, asked)

    def go_on(self, check: Check, asked: SourceRequest) -> None:
        raise NotImplementedError

    def registrar_answers(self, files: Any = None, **changes: str) -> None:
        page = self.request("GET", self.registrars_link, headers={})
        if answer := all_correct(page.text):
            answer |= SIGNATURE | changes | {"csrfmiddlewaretoken": page.cookies["csrftoken"]}
            self.request("POST", self.registrars_link, form=answer, files=files, cookies=page.cookies, headers={})

    def reach_day_three(self, asked: SourceRequest) -> None:
        then = timezone.now() - timedelta(days=3)
        SourceRequest.objects.filter(pk=asked.pk, sent_at__gt=then + timedelta(days=1)).update(
            sent_at=then, due_at=F("due_at") - timedelta(days=3)
        )
        enqueue("bgv.follow_up_sources")


class Confirmed(Hire):
    """The college answers the reminder, with a letter, which staff read."""

    def go_on(self, check: Check, asked: SourceRequest) -> None:
        if check.step == Step.READY:
            with open_turn(self.id, "staff:faults") as turn:
                record_outcome(turn, check, Outcome.VERIFIED, "The letter agrees.", by="Staff")
        elif any("Reminder" in each["Subject"] for each in self.site.mail.received if each["To"] == self.registrar):
            self.registrar_answers({"letter": (CARDS / E_PAN).read_bytes()})
        elif self.registrars_emails and not asked.reminders:
            self.reach_day_three(asked)


class Contradicted(Hire):
    """The college corrects the year. Staff ask the candidate, who is reminded, and who lets the time to reply lapse."""

    def go_on(self, check: Check, asked: SourceRequest) -> None:
        question, now = check.questions.first(), timezone.now()
        if check.step == Step.WITH_SOURCE and self.registrars_emails:
            self.registrar_answers(year_is="wrong", year_should_be="2009")
        elif check.step == Step.READY:
            with open_turn(self.id, "staff:faults") as turn:
                ask_for_more(turn, check, "Which year was it?")
        elif question and not question.reminded_at:
            check.questions.update(asked_at=now - timedelta(days=2))
            enqueue("bgv.remind_candidates")
        elif check.step == Step.WAITING:
            with open_turn(self.id, "staff:faults") as turn:
                record_outcome(turn, check, Outcome.MAJOR_DISCREPANCY, "It was 2009.", by="Staff")
        elif check.step == Step.REPLY:
            Check.objects.filter(pk=check.pk, step=Step.REPLY).update(reply_due_at=now)
            enqueue("bgv.follow_up_replies")


class Withdrawing(Hire):
    """Withdraws once the college has its first email. Then whatever might still write to it is made to run."""

    emails_before: int | None = None

    def go_on(self, check: Check, asked: SourceRequest) -> None:
        if self.registrars_emails:
            self.withdraw()

    def withdraw(self) -> None:
        self.submits("withdraw_consent")
        time.sleep(HANDOVER_S)
        self.emails_before = len(self.registrars_emails)
        self.site.mail.deferred.discard(self.registrar)

    def after_cancelling(self) -> None:
        for asked in SourceRequest.objects.filter(about__task__conversation=self.id):
            self.reach_day_three(asked)
            enqueue("bgv.follow_up_source", conversation_id=self.id, request_id=asked.pk)
        Job.objects.filter(conversation_id=self.id, status=Job.Status.QUEUED).update(due_at=timezone.now())
        self.ending = WITHDRAWN


class WithdrawingInTime(Withdrawing):
    """Withdraws while the first email is queued, since the college's mail server says to try later."""

    def begin(self) -> None:
        self.site.mail.deferred.add(self.registrar)
        super().begin()

    def go_on(self, check: Check, asked: SourceRequest) -> None:
        self.withdraw()


HIRES = [Confirmed, WithdrawingInTime, Contradicted, Withdrawing]
