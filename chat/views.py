from uuid import UUID, uuid4

from django.contrib.auth import logout
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from chat.access import Caller, get_owned_or_404
from chat.forms import OpeningForm
from chat.history import latest_messages, messages_after
from chat.incoming import NEW_CONVERSATIONS, Incoming, receive_within_limits
from chat.languages import SwitchForm
from chat.pages import conversation_context, sidebar_context
from chat.welcome import start_from_welcome
from chat.widget.leaving import disown_conversations
from core.languages import active_language, chosen_language, remember_language
from core.limits import client_address
from core.visitors import forget_visitor, remember_visitor, widget_visitor_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    latest = Caller.of(request).conversations().order_by("created_at").last()
    return redirect(latest) if latest else welcome(request)


@require_safe
@never_cache
@gzip_page
def welcome(request: HttpRequest) -> HttpResponse:
    """Nothing is stored until the visitor says something, so a crawler leaves no rows."""
    caller = Caller.of(request)
    response = render(request, "chat/welcome.html", sidebar_context(caller) | {"client_id": uuid4().hex})
    if caller.visitor is None:  # now, so that two taps on Send come from one visitor
        remember_visitor(response, uuid4())
    return response


@csrf_exempt  # for the widget, which has a token and no cookies
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    caller = Caller.of(request)
    if caller.framed_visitor:
        return open_conversation(request, caller.framed_visitor, None)
    return start_with_cookies(request, caller)


@csrf_protect
def start_with_cookies(request: HttpRequest, caller: Caller) -> HttpResponse:
    visitor = caller.visitor or uuid4()
    response = open_conversation(request, visitor, caller.user_id)
    remember_visitor(response, visitor)
    return response


def open_conversation(request: HttpRequest, visitor: UUID, user_id: int | None) -> HttpResponse:
    form = OpeningForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    NEW_CONVERSATIONS.spend(client_address(request))
    conversation = start_from_welcome(visitor, user_id, **form.cleaned_data)
    response = redirect(conversation)
    if conversation.language != active_language():  # their first words asked for it
        remember_language(response, conversation.language)
    return response


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    """A page about a conversation speaks that conversation's language, so the conversation changes too."""
    form, caller = SwitchForm(request.POST), Caller.of(request)
    if not form.is_valid():
        raise BadRequest
    code = form.cleaned_data["language"]
    if shown := caller.conversations().filter(pk=form.cleaned_data["conversation"]).exclude(language=code).first():
        receive_within_limits(shown.pk, caller, Incoming(uuid4().hex, action="language", data={"language": code}))
    response = HttpResponseRedirect(form.cleaned_data["next"])
    remember_language(response, code)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    """Forgets the visitor too, or the next person at this computer could read what was started on it."""
    if request.method != "POST":  # someone who never signed in may have no way back, and is told so first
        return render(request, "chat/leave.html")
    if widget_visitor := widget_visitor_of(request):  # or the widget would still open them
        disown_conversations(widget_visitor)
    logout(request)
    response = redirect("chat:welcome")
    forget_visitor(response)
    return response


@require_safe
@never_cache
@gzip_page
def conversation(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    browsers_language = active_language()
    conversation = get_owned_or_404(request, conversation_id)
    context = conversation_context(conversation, latest_messages(conversation))
    response = render(request, "chat/conversation.html", context | sidebar_context(Caller.of(request)))
    if conversation.language != browsers_language and not chosen_language(request):  # as on a second device
        remember_language(response, conversation.language)
    return response


@require_safe
@never_cache
@gzip_page
def update(
    request: HttpRequest, conversation_id: UUID, after: int | None = None, before: int | None = None
) -> HttpResponse:
    """More messages, and the parts of the page that follow the conversation's state."""
    conversation = get_owned_or_404(request, conversation_id)
    messages = latest_messages(conversation, before) if after is None else messages_after(conversation, after)
    response = render(request, "chat/update.html", conversation_context(conversation, messages))
    if after is not None and any("language" in message.payload for message in messages):  # they have just chosen it
        remember_language(response, conversation.language)
    return response
