from functools import cache
from typing import Any, cast
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError as DjangoValidationError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer, as_serializer_error
from rest_framework.views import APIView

from chat.access import Caller, issue_token, revoke_tokens
from chat.actions import current_form
from chat.api import serializers
from chat.api.authentication import CallerAuthentication
from chat.api.presenters import present_conversation, present_exchange, present_form
from chat.history import latest_messages
from chat.incoming import NEW_CONVERSATIONS, Incoming, InvalidForm, receive_within_limits
from chat.journeys import start_conversation
from chat.models import Conversation
from core.api import JSONParser
from core.limits import client_address

COMPACT = {"ensure_ascii": False, "separators": (",", ":")}  # as DRF writes JSON
REFUSED = {
    400: OpenApiResponse(OpenApiTypes.OBJECT, "What is wrong, field by field. Nothing was stored."),
    408: OpenApiResponse(OpenApiTypes.OBJECT, "The body stopped arriving."),
    413: OpenApiResponse(OpenApiTypes.OBJECT, "The body is too large."),
    415: OpenApiResponse(OpenApiTypes.OBJECT, "The body is not JSON."),
    503: OpenApiResponse(OpenApiTypes.OBJECT, "It could not be stored just now. Send it again."),
    429: OpenApiResponse(OpenApiTypes.OBJECT, "Too many requests: see Retry-After."),
}
NOT_FOUND = {404: OpenApiResponse(OpenApiTypes.OBJECT, "No such conversation, or not yours.")}


def validated(serializer_class: type[Serializer], data: Any) -> dict[str, Any]:
    if data is None:
        raise ValidationError({"non_field_errors": [_("No data was sent.")]})
    return shared(serializer_class).run_validation(data)


@cache
def shared(serializer_class: type[Serializer]) -> Serializer:
    """Making a serializer copies its fields, which costs more than validating. `run_validation` keeps no state."""
    return serializer_class()


class ChatView(APIView):
    authentication_classes = [CallerAuthentication]
    permission_classes = []

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.http_request = request  # its `user` is the session's; DRF's would call the authenticator again

    @property
    def caller(self) -> Caller:
        return cast(Caller, self.request.auth)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Cache-Control": "no-store"}

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, Conversation.DoesNotExist):
            error = NotFound(_("There is no such conversation, or this token does not open it."))
        elif isinstance(error, InvalidForm):
            error = ValidationError({"data": as_serializer_error(error)})
        elif isinstance(error, DjangoValidationError):
            error = ValidationError(as_serializer_error(error))
        return super().handle_exception(error)


class ConversationsView(ChatView):
    @extend_schema(
        summary="Start a conversation",
        auth=[],
        request=serializers.NewConversationSerializer,
        responses={201: serializers.CreatedConversationSerializer, **REFUSED},
    )
    def post(self, request: Request) -> Response:
        wanted = validated(serializers.NewConversationSerializer, request.data)
        NEW_CONVERSATIONS.spend(client_address(request))
        conversation = start_conversation(self.caller.visitor or uuid4(), user_id=self.caller.user_id, **wanted)
        answer = present_conversation(conversation, latest_messages(conversation))
        return Response(answer | {"token": issue_token(conversation)}, status.HTTP_201_CREATED)


class ConversationView(ChatView):
    @extend_schema(
        summary="Read a conversation and its latest 100 messages",
        parameters=[serializers.PageSerializer],
        responses={200: serializers.ConversationSerializer, **REFUSED, **NOT_FOUND},
    )
    def get(self, request: Request, conversation_id: UUID) -> Response:
        conversation = self.caller.get_conversation(conversation_id)
        page = validated(serializers.PageSerializer, request.query_params)
        return Response(present_conversation(conversation, latest_messages(conversation, **page)))


class MessagesView(ChatView):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(
        summary="Send text, a button's action or a form",
        description="To send a file, use multipart/form-data with the form's fields beside `client_id` and `action`.",
        request=serializers.IncomingSerializer,
        responses={200: serializers.ExchangeSerializer, **REFUSED, **NOT_FOUND},
    )
    def post(self, request: Request, conversation_id: UUID) -> JsonResponse:
        body = request.data
        if request.content_type.startswith("multipart/"):
            fields = request.POST.dict()
            envelope: dict[str, Any] = {
                name: fields.pop(name) for name in ("client_id", "action", "text", "reply_to") if name in fields
            }
            body = {**envelope, "data": fields}
        incoming = Incoming(**validated(serializers.IncomingSerializer, body), files=request.FILES)
        answer = present_exchange(receive_within_limits(conversation_id, self.caller, incoming))
        return JsonResponse(answer, json_dumps_params=COMPACT)  # DRF's Response is made empty, and then rendered


class FormView(ChatView):
    @extend_schema(
        summary="Read the fields of a form or modal", responses={200: serializers.FormSerializer, **NOT_FOUND}
    )
    def get(self, request: Request, conversation_id: UUID, form_id: str) -> Response:
        form = current_form(self.caller.get_conversation(conversation_id), form_id, request.query_params.dict())
        if form is None:
            raise NotFound(_("That form is not part of the current step."))
        return Response(present_form(form))


class TokenView(ChatView):
    @extend_schema(summary="Revoke every token of this conversation", responses={204: None, **NOT_FOUND})
    def delete(self, request: Request, conversation_id: UUID) -> Response:
        revoke_tokens(self.caller.get_conversation(conversation_id))
        return Response(status=status.HTTP_204_NO_CONTENT)
