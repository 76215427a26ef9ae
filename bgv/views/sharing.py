"""A report outside its owner's browser: share links, and the public page that its QR code leads to."""

from datetime import timedelta
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe

from bgv.failure import NotNow
from bgv.models import Report, Task
from bgv.models.reports import ShareLink
from bgv.reports import links
from bgv.reports.content import present
from bgv.reports.sharing import Copy, Reader, open_copy
from bgv.views.files import PDFS, report_download
from chat.access import get_owned_or_404
from chat.masking import mask_identifiers
from chat.turns import PERSON, open_turn
from core.limits import RateLimit
from core.models.links import digest_of

NEW_LINKS = RateLimit("share-links", 60, per=timedelta(days=1))
OPENINGS = RateLimit("share-link-openings", 120, per=timedelta(hours=1))
LINKS_SHOWN, OPENINGS_SHOWN = 20, 50  # besides the links that work, which are all shown


class ShareForm(forms.Form):
    recipient = forms.CharField(
        label=gettext_lazy("Who is it for?"),
        max_length=80,
        help_text=gettext_lazy("A note for you. They don't see it."),
    )
    days = forms.TypedChoiceField(
        label=gettext_lazy("It works for"),
        choices=[(1, gettext_lazy("1 day")), (7, gettext_lazy("7 days")), (30, gettext_lazy("30 days"))],
        coerce=int,
        initial=7,
    )

    def clean_recipient(self) -> str:
        return mask_identifiers(self.cleaned_data["recipient"])


def own_task(request: HttpRequest, conversation_id: UUID) -> Task:
    return get_object_or_404(Task, conversation=get_owned_or_404(request, conversation_id))


@require_http_methods(["GET", "POST"])
@never_cache
def share_links(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    task = own_task(request, conversation_id)
    form = ShareForm(request.POST or None)
    if form.is_valid():
        NEW_LINKS.spend(task.pk)
        try:
            with open_turn(conversation_id, PERSON) as turn:
                link = links.share_report(turn, **form.cleaned_data)
            messages.success(request, _("The link for %s is below. Copy it and send it yourself.") % link.recipient)
        except NotNow as refusal:
            messages.warning(request, str(refusal))
        return redirect("bgv:share-links", conversation_id)
    working = list(links.links_of(task).usable())
    ended = links.links_of(task).exclude(pk__in=[link.pk for link in working])[:LINKS_SHOWN]
    context = {
        "task": task,
        "form": form,
        "may_share": links.may_share(task),
        "has_report": task.reports.exists(),
        "links": [describe_link(link, task, works=link in working) for link in [*working, *ended]],
        "conversation": task.conversation,
    }
    return render(request, "bgv/share_links.html", context)


def describe_link(link: ShareLink, task: Task, *, works: bool) -> dict[str, object]:
    openings = links.openings_of(link, task)
    return {"link": link, "works": works, "times_opened": openings.count(), "openings": openings[:OPENINGS_SHOWN]}


@require_POST
def revoke_link(request: HttpRequest, conversation_id: UUID, number: int) -> HttpResponse:
    link = get_object_or_404(links.links_of(own_task(request, conversation_id)), pk=number)
    with open_turn(conversation_id, PERSON) as turn:
        links.revoke_link(turn, link)
    messages.success(request, _("The link for %s no longer works.") % link.recipient)
    return redirect("bgv:share-links", conversation_id)


def open_link(token: str) -> Copy | None:
    """None if the link has ended."""
    link = get_object_or_404(ShareLink, digest=digest_of(token))
    if not ShareLink.objects.usable().filter(pk=link.pk).exists():
        return None
    OPENINGS.spend(link.pk)
    return open_copy(link.consent.task, Reader.LINK_HOLDER, link.actor)


def link_ended(request: HttpRequest) -> HttpResponse:
    context = {
        "heading": _("This link no longer works"),
        "explanation": _("It has expired, or the report is no longer shared. Ask whoever sent it for a new one."),
    }
    return render(request, "core/error.html", context, status=410)


@require_GET
@never_cache
def shared_report(request: HttpRequest, token: str) -> HttpResponse:
    if copy := open_link(token):
        return render(request, "bgv/shared_report.html", {"report": present(copy), "token": token})
    return link_ended(request)


@require_GET
@never_cache
def shared_pdf(request: HttpRequest, token: str) -> HttpResponse:
    if copy := open_link(token):
        PDFS.spend(digest_of(token))
        return report_download(copy)
    return link_ended(request)


@require_safe
@never_cache
def authentic(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone with the code may look, so the page gets neither the report nor its task."""
    report = Report.objects.select_related("task").filter(code=code.lower()).first()
    if report is None:
        refusal = {
            "heading": _("No report has this code"),
            "explanation": _("Check the address against the report. If it is right, do not rely on that report."),
        }
        return render(request, "core/error.html", refusal, status=404)
    context = {
        "issued_at": report.issued_at,
        "simulated": report.task.simulated,
        "is_superseded": report.task.reports.filter(version__gt=report.version).exists(),
        "is_shared": report.task.consent is not None,
        "digests": list(report.pdfs.values_list("digest", flat=True)),
    }
    return render(request, "bgv/authentic.html", context)
