"""A source's pages, which need no account, and the directory's suggestions for a candidate."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from bgv.evidence.attachments import store_attachment
from bgv.failure import NotNow
from bgv.forms.source_answers import ColleagueForm, ConfirmationForm, DeclineForm, NoRecordForm, SignedForm, SourceForm
from bgv.models import Mailbox, SourceRequest
from bgv.sources import answers, sending
from bgv.sources.directory import suggest_entries
from chat.access import Caller
from chat.turns import open_turn
from core.limits import RateLimit, client_address

SEARCHES = RateLimit("source-searches", 120, per=timedelta(minutes=1))
WAYS: dict[str, tuple[type[SourceForm], Callable[..., None]]] = {  # each has a template of its name
    "answer": (ConfirmationForm, answers.answer),
    "no-record": (NoRecordForm, answers.answer),
    "colleague": (ColleagueForm, answers.name_colleague),
    "decline": (DeclineForm, answers.decline),
}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def respond(request: HttpRequest, token: str, way: str) -> HttpResponse:
    """Opening it changes nothing, since mail scanners follow links."""
    asked = SourceRequest.objects.with_token(token).select_related("about__task__conversation", "source").first()
    if asked is None or not answers.can_be_answered(asked):
        return closed(request, asked)
    form_class, step = WAYS[way]
    form = form_class(asked, request.POST, request.FILES) if request.method == "POST" else form_class(asked)
    if not form.is_valid():
        context = {"source_request": asked, "task": asked.task, "check": asked.about, "form": form}
        return render(request, f"bgv/sources/{way}.html", context)
    arguments = form.answer | about_the_answer(request, form)
    with suppress(NotNow), open_turn(asked.task.conversation_id, answers.SOURCE) as turn:
        step(turn, asked, **arguments)
    return redirect(asked)  # which says what became of it


def about_the_answer(request: HttpRequest, form: SourceForm) -> dict[str, object]:
    if not isinstance(form, SignedForm):
        return {}
    letter = form.cleaned_data["letter"]
    return {
        "attachments": [store_attachment(form.check, letter, address=Caller.of(request).address)] if letter else [],
        "from_candidates_browser": Caller.of(request).owns(form.check.task.conversation),
    }


def closed(request: HttpRequest, asked: SourceRequest | None) -> HttpResponse:
    """It names nobody, and does not say why a request was called off."""
    statuses = SourceRequest.Status
    if asked is None or asked.status not in (statuses.ANSWERED, statuses.DECLINED, statuses.REFERRED):
        return render(request, "bgv/sources/closed.html", status=410 if asked else 404)
    context = {"source_request": asked, "letter": asked.evidence and asked.evidence.attachments.first()}
    return render(request, "bgv/sources/thanks.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def opt_out(request: HttpRequest, mailbox_id: UUID) -> HttpResponse:
    mailbox = get_object_or_404(Mailbox, pk=mailbox_id)
    if request.method != "POST":
        return render(request, "bgv/sources/opt_out.html", {"mailbox": mailbox})
    (sending.opt_in if "resume" in request.POST else sending.opt_out)(mailbox)
    return redirect(mailbox)


@require_safe
def suggestions(request: HttpRequest) -> JsonResponse:
    """Names and places only: a contact is for staff."""
    SEARCHES.spend(client_address(request))
    kind, text = (request.GET.get(name, "")[:200].replace("\0", "") for name in ("kind", "q"))
    entries = suggest_entries(kind, text, simulated=settings.SANDBOX)
    return JsonResponse({"sources": [{"id": each.pk, "name": each.name, "place": each.place} for each in entries]})


urlpatterns = [
    path("", suggestions, name="source-suggestions"),
    path("opt-out/<uuid:mailbox_id>/", opt_out, name="source-opt-out"),
    path("<slug:token>/", respond, {"way": "answer"}, name="source-answer"),
    *(path(f"<slug:token>/{way}/", respond, {"way": way}, name=f"source-{way}") for way in WAYS if way != "answer"),
]
