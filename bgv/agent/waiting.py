"""The chat while a check waits for the candidate: for more that was asked for, or for their reply to a finding."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.checks.answers import answer_question, question_to_answer
from bgv.checks.clock import stopped_since
from bgv.checks.replies import MAY_REPLY, awaiting_reply, take_reply
from bgv.checks.results import open_question
from bgv.evidence.location import is_located_since, location_offer
from bgv.forms.answers import AnswerForm, ReplyForm
from bgv.models import Question, Task
from bgv.models.checks import Step
from bgv.registry import SANDBOX
from bgv.reports.content import show_time
from bgv.states import State
from chat.agents import Action, InWords
from chat.models import Conversation
from chat.replies import Button, Reply, form, postback
from chat.understanding.meanings import Kind, Meaning, Option

STATEMENTS = ["checker/answer", "form/details"]


def awaits_reply(conversation: Conversation) -> bool:
    return conversation.state in MAY_REPLY and awaiting_reply(conversation.task).exists()


def awaits_answer(conversation: Conversation) -> bool:
    """A reply has a deadline, so it is asked for first."""
    is_checking = conversation.state == State.VERIFICATION_IN_PROGRESS
    return is_checking and open_question(conversation.task) is not None and not awaits_reply(conversation)


def typed_replies(conversation: Conversation) -> Iterator[Option]:
    """A reply goes to the requester for good, so typed words are only ever offered as one."""
    if awaits_reply(conversation):
        yield Option(Meaning(Kind.ACTION, "reply", is_guess=True), [*STATEMENTS, "report/dispute"], True, "reply")


def ask_for_reply(task: Task, *others: Button) -> Reply:
    check, *later = awaiting_reply(task)
    assert check.reply_due_at
    text = _(
        "The %(check)s check found a major discrepancy. It is not on a report to %(requester)s yet. "
        "You can reply until %(due)s, and your reply will stand beside it. After that it is reported without one."
    ) % {"check": check.label, "requester": task.requester, "due": show_time(check.reply_due_at)}
    if later:
        text += " " + _("After this one, I have another finding to show you.")
    question = _("Report this finding without a reply from you? You cannot undo that.")
    return form(text, "reply", postback(_("Report it without a reply"), "waive_reply", confirm=question), *others)


def describe_request(question: Question) -> str:
    if question.about.provider == SANDBOX and not question.is_from_staff:  # our own words, stored in English
        return _(question.text)
    items = question.items
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1)) if items[1:] else question.text


def ask_for_answer(task: Task, possible_answer: str) -> Reply:
    question = open_question(task)
    assert question
    asked = {"check": question.about.label, "question": describe_request(question)}
    text = _("%(check)s check: the checker needs something more from you.\n\n%(question)s") % asked
    sending = postback(_("Send my last message as the answer"), "answer", answer=possible_answer)
    about_location, offered = location_offer(task)  # it may be the very thing that was asked for
    if not offered and is_located_since(question):
        label = _("That was my answer")
        about_location = "\n\n" + _("If your location and photos were all that they asked for, press “%s”.") % label
        offered = [postback(label, "answer", answer="I have shared my location and photos.")]  # staff read English
    return form(text + about_location, "answer", *([sending] if possible_answer else []), *offered)


def describe_waits(task: Task) -> str:
    """What stops the clock, for the message that gives the due date."""
    told = [
        _("Our staff have put the %s check on hold.") % each.label for each in task.checks.filter(step=Step.ON_HOLD)
    ]
    if question_to_answer(task):
        told.append(_("The checker will look at your answer, and until then you can add to it."))
    if stopped_since(task):
        told.append(_("Your report comes later by the days that a check waits."))
    return " ".join(told)


ACTIONS = {
    "answer": Action(
        gettext_lazy("Answered the checker"),
        lambda turn, form: answer_question(turn, form.cleaned_data["answer"]),
        [State.VERIFICATION_IN_PROGRESS],
        AnswerForm,
        in_words=InWords(
            STATEMENTS,
            awaits_answer,
            is_weighty=True,
            words_field="answer",
            question=lambda conversation: _(
                "Shall I send that to the checker as your whole answer? To add a document, use the form."
            ),
            button=gettext_lazy("Send it to the checker"),
        ),
    ),
    "reply": Action(
        gettext_lazy("Replied to the finding"),
        lambda turn, form: take_reply(turn, form.cleaned_data["reply"]),
        MAY_REPLY,
        ReplyForm,
        in_words=InWords(
            when=lambda conversation: False,  # `typed_replies` offers it
            is_weighty=True,
            words_field="reply",
            question=lambda conversation: _(
                "Shall I put that on the report as your whole reply? It cannot be changed."
            ),
            button=gettext_lazy("Send it as my reply"),
        ),
    ),
    "waive_reply": Action(
        gettext_lazy("Report it without a reply"), lambda turn, form: take_reply(turn, None), MAY_REPLY
    ),
}
