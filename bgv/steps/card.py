"""From an uploaded PAN card to details for the person to confirm."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.cards import CardReading, Problem
from bgv.documents import UNSCREENED, accept_document, discard_document, discard_documents
from bgv.failure import NotNow, if_still_awaited
from bgv.memory import VerificationMemory
from bgv.models import Document, Task
from bgv.outgoing_webhooks import notify_requester
from bgv.registry import IDENTITY_KIND
from bgv.states import State
from bgv.steps.details import FROZEN, begin_details
from chat.turns import Turn
from core.models import Job

ADULT_AGE = 18
SLOW_READING = timedelta(seconds=15)

NOT_A_PERSONS = gettext_lazy("That PAN belongs to a company or another body. Please use your own, personal PAN.")
A_MINORS = gettext_lazy("That birth date is of someone under 18, and we can only verify adults.")
PROBLEMS = {
    Problem.DAMAGED: gettext_lazy("I couldn't open that file. It may be damaged."),
    Problem.TOO_LARGE: gettext_lazy("That is too large to read. The limits are 50 megapixels and 10 pages."),
    Problem.BLURRED: gettext_lazy(
        "The picture is too blurred to read the number. Hold the camera still, in good light."
    ),
    Problem.CUT_OFF: gettext_lazy("Part of the number is cut off or covered. Keep the whole card in the picture."),
    Problem.OTHER_DOCUMENT: gettext_lazy("That looks like another document, not a PAN card."),
    Problem.AADHAAR: gettext_lazy(
        "That is an Aadhaar card, which we don't accept, so I've deleted it. Please use your PAN card or e-PAN."
    ),
}

OTHER_ID_PROBLEMS = {
    Problem.AADHAAR: gettext_lazy("That is an Aadhaar card, which we don't accept, so I've deleted it."),
    Problem.LOCKED: gettext_lazy("That PDF is locked with a password. Please send an unlocked copy, or a photo."),
    Problem.OTHER_DOCUMENT: gettext_lazy(
        "That is not a PAN card. Please upload it again, and say which document it is."
    ),
}


def is_personal(pan: str) -> bool:
    return pan[3] == "P"


def is_adult(born: date) -> bool:
    today = timezone.localdate()
    return (born.year + ADULT_AGE, born.month, born.day) <= (today.year, today.month, today.day)


def locked_card(task: Task) -> Document | None:
    return task.documents.filter(status=Document.Status.LOCKED).first()


def submit_card(turn: Turn, document: Document, id_type: str = "") -> None:
    """Only a PAN card is read. Another identity document is screened, and its details are typed."""
    if turn.conversation.state != State.PAN_UPLOAD_REQUESTED or turn.conversation.task.consent is None:
        raise NotNow("A card can be uploaded only after consent, and before the details are confirmed.")
    forget_card(turn, except_for=document)
    if id_type in ("", Task.IdType.PAN):
        start_reading(turn, document)
    else:
        turn.conversation.task.id_type = id_type
        turn.conversation.task.save()
        VerificationMemory(turn.conversation).reading_failed = False
        turn.start_work("bgv.screen_identity_document", document_id=str(document.pk))
    turn.next_step()


def take_screening(turn: Turn, document: Document, problem: Problem | None) -> None:
    if problem:
        discard_document(turn, document)
        refuse_card(turn, explain(turn.conversation.task, problem), may_type=False)
    else:
        accept_document(turn, document)
        begin_details(turn, "identity document screened")


def explain(task: Task, problem: Problem) -> str:
    return str((task.accepts_other_id and OTHER_ID_PROBLEMS.get(problem)) or PROBLEMS[problem])


def unlock_card(turn: Turn, birth_date: date) -> None:
    """An e-PAN's password is its holder's birth date, which reaches the job through its encrypted column."""
    task = turn.conversation.task
    if document := locked_card(task):
        task.birth_date = birth_date
        task.save()
        start_reading(turn, document)
    turn.next_step()


def start_reading(turn: Turn, document: Document) -> None:
    turn.start_work("bgv.read_card", document_id=str(document.pk))
    turn.enqueue("bgv.offer_typing", delay=SLOW_READING, reading_id=turn.conversation.work_id)


def offer_typing(turn: Turn) -> None:
    """Lets the person type the details when the card reader is slow."""
    VerificationMemory(turn.conversation).reading_failed = True
    turn.acknowledge(_("This is taking longer than usual."))


def drop_locked_card(turn: Turn) -> None:
    turn.stop_work()
    forget_card(turn)
    turn.next_step()


def type_card_details(turn: Turn) -> None:
    task = turn.conversation.task
    if not (task.consent and VerificationMemory(turn.conversation).reading_failed):
        turn.acknowledge(_("Please try a picture of the card first."))
        return
    discard_documents(turn, task.documents.filter(status__in=UNSCREENED))
    begin_details(turn, "chose to type")


def retake_card(turn: Turn) -> None:
    if turn.conversation.task.is_frozen:
        turn.acknowledge(str(FROZEN))
    else:
        turn.move(State.PAN_UPLOAD_REQUESTED, "chose to retake")


def keep_card(turn: Turn) -> None:
    """The way back from "Upload again"."""
    if may_keep_card(turn.conversation.task):
        turn.move(State.PAN_UPLOADED, "kept the card")
    else:
        turn.acknowledge(_("The earlier card has been replaced."))


def may_keep_card(task: Task) -> bool:
    return bool(task.to_collect)


def forget_card(turn: Turn, except_for: Document | None = None) -> None:
    task = turn.conversation.task
    discard_documents(turn, task.documents.filter(kind=IDENTITY_KIND), except_for=except_for)
    task.name, task.pan, task.pan_hash, task.birth_date, task.to_collect = "", None, "", None, []
    task.reading, task.typed_fields, task.name_differs, task.name_review = {}, [], False, ""
    task.id_type = Task.IdType.PAN
    task.save()


@if_still_awaited
def reading_failed(turn: Turn, job: Job, document_id: str) -> None:
    discard_documents(turn, Document.objects.filter(pk=document_id))
    refuse_card(turn, _("I couldn't read that file."), may_type=turn.conversation.task.id_type == Task.IdType.PAN)


def reason_to_refuse(reading: CardReading) -> str:
    """Why this card cannot be used, however well it were read."""
    if reading.pan and not is_personal(reading.pan):
        return str(NOT_A_PERSONS)
    if reading.date and not is_adult(reading.date):
        return str(A_MINORS)
    return str(PROBLEMS[Problem.AADHAAR]) if reading.problem is Problem.AADHAAR else ""


def fields_of(reading: CardReading) -> dict[str, str]:
    found = {"pan": reading.pan, "name": reading.name, "birth_date": reading.date.isoformat() if reading.date else None}
    return {field: value for field, value in found.items() if value}


def is_worth_keeping(reading: CardReading) -> bool:
    """A picture in which nothing could be made out might be anything, even an Aadhaar card."""
    return bool(fields_of(reading)) and not reason_to_refuse(reading)


def take_reading(turn: Turn, document: Document, reading: CardReading) -> None:
    if reading.problem is Problem.LOCKED:
        ask_for_password(turn, document)
        return
    task = turn.conversation.task
    task.birth_date = None
    if is_worth_keeping(reading):
        accept_document(turn, document)
        task.reading = fields_of(reading)
    else:
        discard_document(turn, document)
    task.save()
    if objection := reason_to_refuse(reading):
        refuse_card(turn, objection, may_type=False)
    elif reading.problem:
        refuse_card(turn, explain(task, reading.problem), may_type=True)
    else:
        begin_details(turn, "card read")


def ask_for_password(turn: Turn, document: Document) -> None:
    if document.status == Document.Status.LOCKED:
        turn.acknowledge(_("That date didn't open it."))
        VerificationMemory(turn.conversation).reading_failed = True
    Document.objects.filter(pk=document.pk, status=Document.Status.WAITING).update(status=Document.Status.LOCKED)
    turn.next_step()


def refuse_card(turn: Turn, explanation: str, *, may_type: bool) -> None:
    VerificationMemory(turn.conversation).reading_failed = may_type
    turn.acknowledge(explanation)
    notify_requester(turn.conversation.task, "card.refused")
    turn.next_step()
