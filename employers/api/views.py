from functools import partial
from typing import Any, cast
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from bgv.models import Scope
from bgv.partners.api import base
from bgv.partners.api.serializers import PackageSerializer, ReportSerializer
from bgv.partners.api.tasks import report_pdf_response
from bgv.partners.results import NotApplied, Result
from chat.api.views import validated
from employers import integrations
from employers.api import orders
from employers.api.serializers import NewOrderSerializer, OrderFilterSerializer, OrderSerializer
from employers.board import candidates
from employers.models import Organisation
from employers.models.integrations import ClientKey

ORDERS_ON_A_PAGE = 100

operation = partial(base.operation, tags=["clients"])


class ClientKeyAuthentication(base.KeyAuthentication):
    def find_key(self, token: str) -> ClientKey | None:
        return integrations.find_key(token)


class ClientKeyScheme(OpenApiAuthenticationExtension):
    target_class = ClientKeyAuthentication
    name = "clientKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A client's key, made by a member under Settings."}


class ClientView(base.KeyView):
    authentication_classes = [ClientKeyAuthentication]
    scope_to_read = Scope.READ_TASKS

    @property
    def key(self) -> ClientKey:
        return cast(ClientKey, self.request.auth)

    @property
    def organisation(self) -> Organisation:
        return self.key.member.organisation

    def own_orders(self) -> QuerySet[Any]:
        return candidates(self.organisation).select_related("reference").annotate(due_at=F("task__due_at"))

    def own_order(self, order_id: UUID) -> Any:
        order = self.own_orders().filter(pk=order_id).first()
        if order is None:
            raise NotApplied(Result.UNKNOWN_TASK, _("You have no such order."))
        return order


class PackagesView(ClientView):
    @operation("list_client_packages", "List what you can order", {200: PackageSerializer(many=True)}, [])
    def get(self, request: Request) -> Response:
        return Response(PackageSerializer(self.organisation.packages_on_sale, many=True).data)


class OrdersView(ClientView):
    @operation(
        "list_orders",
        "List up to 100 of the people on your board, oldest first",
        {200: OrderSerializer(many=True)},
        [400, 404],
        parameters=[OrderFilterSerializer],
    )
    def get(self, request: Request) -> Response:
        asked, found = validated(OrderFilterSerializer, request.query_params), self.own_orders()
        if "after" in asked:
            last = self.own_order(asked.pop("after"))
            found = found.filter(Q(created_at__gt=last.created_at) | Q(created_at=last.created_at, pk__gt=last.pk))
        found = found.filter(**asked).order_by("created_at", "pk")
        return Response(OrderSerializer(found[:ORDERS_ON_A_PAGE], many=True).data)

    @operation(
        "create_order",
        "Invite someone, paying from credit, or get the order that has this reference",
        {200: OrderSerializer, 201: OrderSerializer},
        [409],
        request=NewOrderSerializer,
    )
    def post(self, request: Request) -> Response:
        asked = NewOrderSerializer(data=request.data, context={"packages": orders.known_packages(self.organisation)})
        asked.is_valid(raise_exception=True)
        invitation, is_new = orders.order(self.organisation, actor=self.key.actor, **asked.validated_data)
        code = status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        return Response(OrderSerializer(self.own_order(invitation.pk)).data, code)


class OrderView(ClientView):
    @operation("read_order", "Read an order's status", {200: OrderSerializer}, [404])
    def get(self, request: Request, order_id: UUID) -> Response:
        return Response(OrderSerializer(self.own_order(order_id)).data)


class CancelView(ClientView):
    @operation("cancel_order", "Revoke an invitation before any check has begun", {200: OrderSerializer}, [404, 409])
    def post(self, request: Request, order_id: UUID) -> Response:
        orders.cancel_order(self.own_order(order_id), actor=self.key.actor)
        return Response(OrderSerializer(self.own_order(order_id)).data)


class ReportView(ClientView):
    scope_to_read = Scope.READ_REPORTS

    @operation("read_order_report", "Open the report (logged)", {200: ReportSerializer}, [404, 409])
    def get(self, request: Request, order_id: UUID) -> Response:
        return Response(ReportSerializer(orders.open_report(self.own_order(order_id), actor=self.key.actor)).data)


class ReportPdfView(ClientView):
    scope_to_read = Scope.READ_REPORTS

    @operation(
        "read_order_report_pdf",
        "Open the report's PDF (logged)",
        {(200, "application/pdf"): OpenApiTypes.BINARY},
        [404, 409],
    )
    def get(self, request: Request, order_id: UUID) -> HttpResponse:
        return report_pdf_response(orders.open_report(self.own_order(order_id), actor=self.key.actor))


urlpatterns = [
    path("packages/", PackagesView.as_view()),
    path("orders/", OrdersView.as_view()),
    path("orders/<uuid:order_id>/", OrderView.as_view()),
    path("orders/<uuid:order_id>/cancel/", CancelView.as_view()),
    path("orders/<uuid:order_id>/report/", ReportView.as_view()),
    path("orders/<uuid:order_id>/report.pdf", ReportPdfView.as_view()),
]
