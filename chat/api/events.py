from uuid import UUID

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from django_eventstream.utils import add_default_headers
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from chat.api.serializers import ResumeSerializer
from chat.api.views import NOT_FOUND, REFUSED, ChatView, validated
from chat.listeners import check_room_for_stream
from chat.stream import Cursor, follow
from core.limits import client_address


class EventsView(ChatView):
    @extend_schema(
        summary="Follow a conversation as server-sent events",
        description="Each stored message is an `event: message` with its `seq` as the id. Streamed text comes as "
        "`research_chunk` or `profile_chunk` with `offset` and `text`, and ends with `…_complete` or `…_error`.",
        parameters=[ResumeSerializer, OpenApiParameter("Last-Event-ID", int, OpenApiParameter.HEADER)],
        responses={(200, "text/event-stream"): OpenApiTypes.STR, **REFUSED, **NOT_FOUND},
    )
    def get(self, request: Request, conversation_id: UUID) -> StreamingHttpResponse:
        conversation = self.caller.get_conversation(conversation_id)
        # A browser that reconnects keeps the address it began with, so the header is the fresher of the two.
        after = request.headers.get("Last-Event-ID") or request.query_params.get("after", "0")
        seq = min(validated(ResumeSerializer, {"after": after})["after"], conversation.last_seq)
        if "wsgi.input" in request.META:  # under WSGI it would hold a thread for ever
            raise ParseError(_("Open the stream with a plain GET that has no body."))
        check_room_for_stream(client_address(request))
        events = follow(Cursor(conversation.pk, self.caller, seq), client_address(request))
        response = StreamingHttpResponse(events, content_type="text/event-stream")
        add_default_headers(response, request)
        return response
