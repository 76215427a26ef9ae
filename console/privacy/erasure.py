"""Erasure ends the work and seals the data at once. The purge deletes what was sealed, once the hold has ended."""

from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from bgv.documents import UNSCREENED, discard_documents
from bgv.evidence.attachments import settle_attachments
from bgv.models import Attachment, Consent, Payment, Refund, Task
from bgv.payments.invoices import documents_of
from bgv.states import MACHINE, State
from bgv.steps.consent import end_consent
from bgv.steps.ending import cancel_task
from chat.agents import agent_of
from chat.models import Conversation
from chat.turns import SYSTEM, Turn, open_turn
from console.privacy.inventory import LEFT_FOR_THE_PURGE, SEALED, Snapshot, files_in, take_snapshot
from console.privacy.models import Erasure
from console.queues.queries import failed_refunds, not_dismissed
from core.audit import audit
from core.clock import trusted_now
from core.files import delete_file
from core.models import Email, Job, User
from core.signin import accounts
from employers.models import Invitation, Member
from employers.privacy import erase_invitation

# They settle money, delete files, or tell a partner to stop. Every other job of an erased conversation is stopped.
JOBS_THAT_CONTINUE = [
    "bgv.create_link",
    "bgv.sync_payment",
    "bgv.work_on_payment_webhook",
    "bgv.sync_refunds",
    "bgv.delete_unwanted_files",
    "bgv.delete_attachment_files",
    "core.deliver_webhook",
]


def purge_date(conversation_id: UUID) -> datetime:
    """The retention hold applies only to a verification with consent."""
    now = trusted_now()
    consented = Consent.objects.filter(task__conversation=conversation_id).aggregate(last=Max("given_at"))["last"]
    return max(now, consented + timedelta(days=settings.VERIFICATION_HOLD_DAYS)) if consented else now


@transaction.atomic
def erase_conversation(conversation_id: UUID, cause: Erasure.Cause, *, actor: str, reason: str = "") -> Erasure:
    conversation = Conversation.objects.lock(conversation_id)
    if hasattr(conversation, "erasure"):
        return conversation.erasure
    with open_turn(conversation_id, actor) as turn:
        end_work(turn)
        detach_from_owner(turn.conversation)
    stop_jobs(conversation_id)
    sealed = seal(conversation)
    audit(actor, "conversation.erased", conversation, conversation_id=conversation_id, reason=reason)
    return Erasure.objects.create(
        conversation=conversation, cause=cause, sealed=sealed, purge_at=purge_date(conversation_id)
    )


def end_work(turn: Turn) -> None:
    conversation = turn.conversation
    conversation.taken_by = conversation.waiting_since = conversation.pending_seq = None
    turn.stop_work()
    if hasattr(conversation, "task"):
        end_consent(turn)
        discard_documents(turn, conversation.task.documents.filter(status__in=UNSCREENED))
        settle_attachments(turn, Attachment.objects.filter(about__task=conversation.task), Attachment.Status.DISCARDED)
        if MACHINE.allows(conversation.state, State.CANCELLED):
            cancel_task(turn, "erased")
    elif conversation.agent and conversation.state not in agent_of(conversation).machine.final:
        agent_of(conversation).cancel(turn)


def detach_from_owner(conversation: Conversation) -> None:
    conversation.visitor, conversation.user = uuid4(), None
    conversation.token_epoch += 1


def stop_jobs(conversation_id: UUID) -> None:
    unfinished = Job.objects.filter(conversation_id=conversation_id, status__in=[*Job.OPEN, Job.Status.FAILED])
    unfinished.exclude(name__in=JOBS_THAT_CONTINUE).update(status=Job.Status.STOPPED)


def seal(conversation: Conversation) -> Snapshot:
    """Clears the tables, and returns what they held."""
    sealed = take_snapshot(conversation.pk, SEALED)
    confirmed = [task["email"] for task in sealed.get("bgv.task", []) if task["email_is_confirmed"]]
    for invitation in Invitation.objects.filter(task__conversation=conversation):
        erase_invitation(invitation)  # its first emails were sent before there was a conversation
    for table in SEALED:
        table.clear(conversation.pk)
    for account in unused_accounts().filter(Q(pk=conversation.user_id) | Q(email__in=confirmed)):
        close_account(account)
    return sealed


def unused_accounts() -> QuerySet[User]:
    tasks = Task.objects.filter(email=OuterRef("email"), email_is_confirmed=True)
    members = Member.objects.filter(email=OuterRef("email"))  # in the sandbox, one may have no user yet
    return accounts().filter(~Exists(tasks), ~Exists(members), conversations=None, memberships=None)


def close_account(account: User) -> None:
    """Its sessions hold only its id, and sign nobody in from now on."""
    Email.objects.filter(recipient=account.email, conversation_id=None).delete()
    account.delete()


def has_open_money(task: Task) -> bool:
    """Whether a link can still be paid, or paid checks or a refund are still owed."""
    refunds = Refund.objects.filter(receipt__payment__task=task)
    return (
        (task.is_paid and task.consent is not None and MACHINE.allows(task.state, State.CANCELLED))
        or task.payments.filter(status__in=Payment.UNSETTLED).exists()
        or task.all_orders.in_doubt().filter(not_dismissed()).exists()
        or refunds.filter(status__in=[Refund.Status.REQUESTED, Refund.Status.PENDING]).exists()
        or failed_refunds().filter(receipt__payment__task=task).exists()
    )


def is_settled(conversation: Conversation) -> bool:
    if Job.objects.filter(conversation_id=conversation.pk, status__in=Job.OPEN).exists():
        return False
    return not (hasattr(conversation, "task") and has_open_money(conversation.task))


def purge(erasure: Erasure) -> None:
    """Files go first: if this is interrupted, the rows that name them are still there for the next try."""
    conversation_id, tables = erasure.conversation_id, [*SEALED, *LEFT_FOR_THE_PURGE]
    for name in {*files_in(erasure.sealed or {}), *files_in(take_snapshot(conversation_id, tables))}:
        delete_file(name)
    with transaction.atomic():
        conversation = Conversation.objects.lock(conversation_id)
        for table in tables:  # the sealed ones again, for whatever has arrived since
            table.clear(conversation_id)
        if hasattr(conversation, "task"):  # the law keeps only those for real money
            documents_of(conversation.task).filter(simulated=True).delete()
        Erasure.objects.filter(pk=erasure.pk).update(sealed=None, purged_at=timezone.now())
        audit(SYSTEM, "conversation.purged", conversation, conversation_id=conversation_id)
