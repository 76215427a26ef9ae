"""What the holder of a request's link can do: answer, decline, or name a colleague."""

from typing import Any

from django.utils.translation import gettext as _

from bgv.evidence.recording import add_evidence
from bgv.failure import NotNow
from bgv.models import Evidence, Source, SourceRequest
from bgv.registry import providers
from bgv.sources.requests import check_that_needs_a_source, open_request
from bgv.sources.sending import close_and_return
from chat.masking import mask_identifiers
from chat.turns import Turn
from core.audit import audit

Status, VouchedBy = SourceRequest.Status, Evidence.VouchedBy

SOURCE = "source"  # the actor


def can_be_answered(request: SourceRequest) -> bool:
    is_open = request.status == Status.SENT and not (request.has_expired or request.is_outdated)
    return is_open and request.task.consent is not None and request.about.may_contact_source


def current_request(turn: Turn, request: SourceRequest) -> SourceRequest:
    request = SourceRequest.objects.get(pk=request.pk)
    request.about = check_that_needs_a_source(turn, request.about)
    if not can_be_answered(request):
        raise NotNow("This request is closed.")
    return request


def answer(turn: Turn, request: SourceRequest, *, name: str, title: str, **findings: Any) -> None:
    """`findings` are as `add_evidence` takes them."""
    request = current_request(turn, request)
    check, contact = request.about, request.about.type.contact(request.about)
    given_by = {"name": name, "title": title, "email": request.recipient}
    if contact and check.type.source_kind in Source.Kind.values:
        given_by["organisation"] = request.source.name if request.source else contact.name
    request.close(Status.ANSWERED)  # first, since a decision calls off whatever is still open
    evidence = add_evidence(
        turn, check, Evidence.Method.SOURCE_ANSWER, given_by=given_by, vouched_by=request.vouched_by, **findings
    )
    SourceRequest.objects.filter(pk=request.pk).update(evidence=evidence)
    providers[check.provider].take_answer(turn, check)


def decline(turn: Turn, request: SourceRequest, *, why: str) -> None:
    request = current_request(turn, request)
    keep_note(turn, request, "source.declined", why)
    close_and_return(turn, request, Status.DECLINED, _("The source declined to answer."))


def name_colleague(turn: Turn, request: SourceRequest, *, name: str, email: str) -> None:
    """Staff approve the colleague first, who is never better vouched for than whoever named them."""
    request = current_request(turn, request)
    keep_note(turn, request, "source.referred", f"{name}, {email}")
    close_and_return(turn, request, Status.REFERRED, _("The source named a colleague to ask instead."))
    vouched_by = VouchedBy.CANDIDATE if request.vouched_by == VouchedBy.CANDIDATE else VouchedBy.COLLEAGUE
    open_request(request.about, email=email, vouched_by=vouched_by, referred_by=request)


def keep_note(turn: Turn, request: SourceRequest, action: str, note: str) -> None:
    request.note = mask_identifiers(note)
    request.save(update_fields=["note"])
    audit(turn.actor, action, request.about, conversation_id=turn.conversation.pk)
