"""What the checks need: who the person is, their email address, and their claims with any proof."""

from datetime import date
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.documents import discard_documents
from bgv.memory import VerificationMemory
from bgv.models import Document, Task
from bgv.models.slots import Slot
from bgv.models.tasks import hash_pan
from bgv.names import is_same_name
from bgv.states import State
from bgv.steps.payment import pay_or_start_checks
from chat.email_codes import enter_code, send_email_code, shown_code
from chat.turns import Turn, open_turn
from core.models import Email
from core.signin import latest_code_email

IDENTITY, EMAIL = "identity", "email"
FROZEN = gettext_lazy("A check has already been ordered, so only our staff can change your details now.")


def begin_details(turn: Turn, cause: str) -> None:
    task = turn.conversation.task
    task.to_collect = [IDENTITY, *(slot.key for slot in task.slots if slot.type.form)]
    task.save()
    VerificationMemory(turn.conversation).reading_failed = False
    turn.move(State.PAN_UPLOADED, cause)


def confirm_identity(turn: Turn, *, name: str, birth_date: date, email: str, pan: str = "", phone: str = "") -> None:
    """There is no `pan` if the person gave another identity document, and no `email` if they may do without."""
    task = turn.conversation.task
    given = {"pan": pan, "name": name, "birth_date": birth_date.isoformat()}
    task.typed_fields = [
        field for field, value in given.items() if value.casefold() != task.reading.get(field, "").casefold()
    ]
    if (pan, name) != (task.pan or "", task.name):
        task.name_review = ""
    task.pan, task.pan_hash = (pan, hash_pan(pan)) if pan else (None, "")
    task.name, task.birth_date, task.phone = name, birth_date, phone
    task.payments.filter(is_wanted=True).update(payer=name)  # the payment link stays valid
    names = {name, task.reading.get("name", name)}  # the name as read counts too, since it can be overtyped
    task.name_differs = bool(task.invited_name) and not all(is_same_name(task.invited_name, each) for each in names)
    if not email:
        task.email, task.email_is_confirmed = "", False
        task.to_collect = [step for step in task.to_collect if step != EMAIL]
    elif not (task.email_is_confirmed and task.email == email):
        task.email, task.email_is_confirmed = email, False
        task.to_collect = [EMAIL, *(step for step in task.to_collect if step != EMAIL)]
        send_task_code(turn, email)
    collected(turn, IDENTITY)


def send_task_code(turn: Turn, address: str, *, may_show: bool = True) -> str:
    """Returns the code if the sandbox is to show it."""
    return send_email_code(turn, address, show=may_show and settings.SANDBOX and turn.conversation.task.simulated)


def resend_email_code(turn: Turn) -> None:
    if EMAIL in turn.conversation.task.to_collect:
        send_task_code(turn, turn.conversation.task.email)
        turn.acknowledge(_("Here comes a new code. If you don't see it, look in your spam folder."))
        turn.next_step()


def report_refused_code(email: Email, **signal: Any) -> None:
    """Otherwise the person would wait for a code that cannot come."""
    awaiting = Task.objects.filter(conversation=email.conversation_id, email=email.recipient, email_is_confirmed=False)
    if not (email.conversation_id and awaiting.exists() and email == latest_code_email(email.conversation_id)):
        return
    with open_turn(email.conversation_id) as turn:
        if turn.conversation.state == State.PAN_UPLOADED and EMAIL in turn.conversation.task.to_collect:
            turn.acknowledge(_("The mail server refused %s, so the code did not arrive.") % email.recipient)
            if not shown_code(turn.conversation):
                go_back_to(turn)


def go_back_to(turn: Turn, step: str = IDENTITY) -> None:
    task = turn.conversation.task
    redone = (IDENTITY, EMAIL) if step == IDENTITY else (step,)  # the identity form asks for a code if one is needed
    task.to_collect = [step, *(each for each in task.to_collect if each not in redone)]
    task.save()
    turn.stop_work()
    turn.begin(State.PAN_UPLOADED, "chose to change details")


def confirm_email(turn: Turn, code: str) -> None:
    task = turn.conversation.task
    confirmed = enter_code(turn, code)
    if confirmed is None or confirmed.email != task.email:  # the entrance sends codes too, perhaps to another address
        turn.acknowledge(_("That code is wrong or has expired."))
        return
    task.email_is_confirmed = True
    turn.conversation.user = confirmed.user or turn.conversation.user
    turn.acknowledge(_("Your email is confirmed."))
    collected(turn, EMAIL)


def make_claim(turn: Turn, slot: Slot, claim: dict[str, Any], proof: Document | None = None) -> None:
    """An empty claim says that there is none. With a proof, the step lasts until that has been screened."""
    task = turn.conversation.task
    if proof or not task.is_same_claim(slot, claim):  # an earlier proof belongs to the earlier claim
        discard_documents(turn, task.documents.filter(kind=slot.kind, number=slot.number), except_for=proof)
    task.claims[slot.key] = claim
    adjust_later_slots(turn, slot)
    if proof:
        task.to_collect = task.to_collect if slot.key in task.to_collect else [slot.key, *task.to_collect]
        task.save()
        turn.start_work("bgv.screen_claims_proof", document_id=str(proof.pk))
        turn.next_step()
    else:
        turn.stop_work()
        collected(turn, slot.key)


def adjust_later_slots(turn: Turn, slot: Slot) -> None:
    """With no second employer there is no third. If a second is named after all, the third is asked for again."""
    task = turn.conversation.task
    later = [each.key for each in task.slots if each.kind == slot.kind and each.number > slot.number]
    if task.claims[slot.key]:
        reopened = [key for key in later if task.claims.get(key) == {} and key not in task.to_collect]
        task.claims = {key: claim for key, claim in task.claims.items() if key not in reopened}
        task.to_collect += reopened
    else:
        discard_documents(turn, task.documents.filter(kind=slot.kind, number__gt=slot.number))
        task.claims |= {key: {} for key in later}
        task.to_collect = [step for step in task.to_collect if step not in later]


def asked_slot(task: Task) -> Slot | None:
    """The claim whose form is being shown."""
    is_asking = task.state == State.PAN_UPLOADED and task.to_collect and task.to_collect[0] not in (IDENTITY, EMAIL)
    return Slot.from_key(task.to_collect[0]) if is_asking else None


def is_given(task: Task, step: str) -> bool:
    """Whether what the person gave earlier would do for this step."""
    if step == IDENTITY:
        return task.has_identity and task.is_email_settled
    if step not in task.claims:
        return False
    slot = Slot.from_key(step)
    return not task.claims[step] or slot.kind not in task.required_proofs or task.has_proof(slot)


def may_keep_details(task: Task) -> bool:
    return task.state == State.PAN_UPLOADED and bool(task.to_collect) and is_given(task, task.to_collect[0])


def keep_details(turn: Turn) -> None:
    """The way back from changing details: only what has never been given is still asked for."""
    task = turn.conversation.task
    if task.conversation.work_id or not may_keep_details(task):
        turn.acknowledge(_("There is no earlier answer to go back to."))
        return
    turn.acknowledge(_("All right, I've kept what you gave."))
    for step in [step for step in task.to_collect if is_given(task, step)]:
        collected(turn, step)


def collected(turn: Turn, step: str) -> None:
    task = turn.conversation.task
    task.to_collect = [each for each in task.to_collect if each != step]
    task.save()
    turn.next_step()
    if not task.to_collect:
        pay_or_start_checks(turn)


def use_sample_claims(turn: Turn) -> None:
    """So that a visitor to the sandbox can reach the report without filling in each form."""
    task = turn.conversation.task
    if not task.simulated:
        turn.acknowledge(_("Sample details are only for simulated verifications."))
        return
    for slot in task.slots:
        if slot.type.sample_claim and slot.key in task.to_collect:
            make_claim(turn, slot, dict(slot.type.sample_claim) if slot.number == 1 else {})
