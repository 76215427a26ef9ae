"""For a checker. It sends its results as webhooks."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from bgv.models import Scope
from bgv.partners.api.base import PartnerView, operation
from bgv.partners.api.serializers import AfterSerializer, CheckSerializer, OpenCheckSerializer
from bgv.partners.checking import checks_under_way, open_check
from chat.api.views import validated
from core.audit import audit
from core.files import read_file

PAGE_SIZE = 100


class CheckerView(PartnerView):
    scope_to_read = Scope.READ_CHECKS


class ChecksView(CheckerView):
    @operation(
        "list_checks",
        f"List up to {PAGE_SIZE} checks that wait for your result",
        {200: OpenCheckSerializer(many=True)},
        [400, 403],
        parameters=[AfterSerializer],
    )
    def get(self, request: Request) -> Response:
        after = validated(AfterSerializer, request.query_params)["after"]
        waiting = checks_under_way(self.partner).undecided().filter(pk__gt=after).order_by("pk")
        return Response(OpenCheckSerializer(waiting[:PAGE_SIZE], many=True).data)


class CheckView(CheckerView):
    @operation("read_check", "Read a check's claims and answers (logged)", {200: CheckSerializer})
    def get(self, request: Request, check_id: int) -> Response:
        check = open_check(self.partner, check_id)
        audit(self.partner.actor, "check.opened", check, conversation_id=check.task.conversation_id)
        return Response(CheckSerializer(check).data)


class PageView(CheckerView):
    @operation("read_page", "Fetch a page of a document (logged)", {(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, check_id: int, document_id: UUID, page: int) -> HttpResponse:
        check = open_check(self.partner, check_id)
        document = check.documents.filter(pk=document_id).first()
        if document is None or not 1 <= page <= len(document.pages):
            raise NotFound(_("This check has no such document or page."))
        audit(self.partner.actor, "document.opened", document, conversation_id=check.task.conversation_id)
        return HttpResponse(read_file(document.pages[page - 1]), content_type="image/jpeg")
