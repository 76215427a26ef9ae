from collections.abc import Callable
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from chat.agents import agents
from chat.handover import NotYours
from chat.masking import mask_identifiers, masking_notice
from chat.models import MAX_TEXT_LENGTH, Conversation
from chat.turns import open_turn
from console.pages import render_page, require
from console.people import name_of, state_label, tone_of
from console.timeline import steps
from console.timeline.diagnosis import diagnose
from console.timeline.events import latest_entries
from core.admin import ReasonForm, timeline_url
from core.audit import staff_actor

TAKE_OVER = "chat.take_over_conversation"


class TakeOverForm(ReasonForm):
    taking_from = forms.IntegerField(required=False)


class TextForm(forms.Form):
    text = forms.CharField(label=gettext_lazy("Text"), max_length=MAX_TEXT_LENGTH)


class PageForm(forms.Form):
    before = forms.DateTimeField(required=False)


def show(request: HttpRequest, object_id: UUID) -> HttpResponse:
    if request.method == "POST":
        raise PermissionDenied  # as for any record that cannot be edited
    return render_timeline(request, object_id)


def render_timeline(request: HttpRequest, conversation_id: UUID, refusal: str = "") -> HttpResponse:
    require(request, "chat.view_conversation")
    conversation = get_object_or_404(Conversation.objects.select_related("task", "taken_by"), pk=conversation_id)
    page, agent = PageForm(request.GET), agents.get(conversation.agent)
    before = page.cleaned_data["before"] if page.is_valid() else None
    entries, has_earlier = latest_entries(conversation, before)
    same_person = Conversation.objects.filter(visitor=conversation.visitor).exclude(pk=conversation.pk)
    return render_page(
        request,
        "console/timeline.html",
        title=f"{name_of(conversation)} · {conversation}",
        conversation=conversation,
        agent=agent,
        state=state_label(conversation, conversation.state),
        tone=tone_of(conversation.state),
        facts=agent.facts(conversation) if agent else [],
        findings=diagnose(conversation),
        others=[(each, state_label(each, each.state)) for each in same_person.order_by("-created_at")[:5]],
        entries=entries,
        has_earlier=has_earlier,
        before=before,
        is_mine=conversation.taken_by_id == request.user.pk,
        refusal=refusal,
        draft=request.POST.get("text", ""),
    )


def step_view(step: Callable[..., None], form_class: type[forms.Form], permission: str) -> Callable[..., HttpResponse]:
    """A refusal shows the timeline again, with what was typed."""

    @require_http_methods(["GET", "POST"])
    def view(request: HttpRequest, object_id: UUID) -> HttpResponse:
        require(request, "chat.view_conversation", permission)
        conversation, form = get_object_or_404(Conversation, pk=object_id), form_class(request.POST)
        if request.method == "GET":  # the redirect after signing in again
            messages.warning(request, _("Nothing was sent or changed. Please check what you typed, and try again."))
            return redirect(timeline_url(object_id))
        if not form.is_valid():
            errors = [f"{field.label}: {error}" for field in form for error in field.errors]
            return render_timeline(request, object_id, " ".join(errors))
        try:
            with open_turn(conversation.pk, staff_actor(request)) as turn:
                step(turn, request.user, **form.cleaned_data)
        except NotYours:
            refusal = _("Nothing was sent or changed: this conversation changed hands while you were looking at it.")
            return render_timeline(request, object_id, refusal)
        except ValidationError as error:
            return render_timeline(request, object_id, " ".join(error.messages))
        typed = form.cleaned_data.get("text") or form.cleaned_data["reason"]
        if notice := masking_notice(typed, mask_identifiers(typed)):
            messages.warning(request, notice)
        return redirect(timeline_url(object_id))

    return view


take_over = step_view(steps.take_over, TakeOverForm, TAKE_OVER)
reply = step_view(steps.reply, TextForm, TAKE_OVER)
note = step_view(steps.leave_note, TextForm, "console.add_note")
hand_back = step_view(steps.hand_back, ReasonForm, TAKE_OVER)
