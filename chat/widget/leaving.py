"""Nobody signs in to the widget, so this is how someone at a shared computer signs out of it."""

from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chat.access import Caller, issue_widget_token, owned_by, revoke_tokens
from chat.turns import PERSON, open_turn


def disown_conversations(visitor: UUID) -> None:
    """Dropping the frame's token would not do: hand-offs have lent its visitor to tabs, which it cannot reach."""
    nobody = uuid4()
    for conversation_id in owned_by(visitor, None).values_list("pk", flat=True):
        with open_turn(conversation_id, PERSON) as turn:
            if turn.conversation.visitor == visitor:  # again, now that we have the lock
                turn.conversation.visitor = nobody
                revoke_tokens(turn.conversation)


@csrf_exempt  # cookies play no part
@require_POST
@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    """Gives a token for the next person."""
    visitor = Caller.of(request).framed_visitor
    if visitor is None:
        raise PermissionDenied
    disown_conversations(visitor)
    return JsonResponse({"token": issue_widget_token(uuid4())})
