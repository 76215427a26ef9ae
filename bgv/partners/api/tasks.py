"""For a requester."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from bgv.documents import store_upload
from bgv.models import Package, Payment, Refund, Scope, Task
from bgv.money import CURRENCY
from bgv.partners import requesting
from bgv.partners.api import serializers
from bgv.partners.api.base import PartnerView, operation
from bgv.partners.api.serializers import PaymentStatus, TaskSerializer
from bgv.partners.results import NotApplied, Result
from bgv.registry import IDENTITY_KIND
from bgv.reports.sharing import Copy
from bgv.states import State
from bgv.steps.payment import current_payment
from bgv.views.files import PDFS, report_download
from chat.api.views import validated
from chat.turns import Turn, open_turn


class PackagesView(PartnerView):
    @operation("list_packages", "List what can be ordered", {200: serializers.PackageSerializer(many=True)}, [])
    def get(self, request: Request) -> Response:
        return Response(serializers.PackageSerializer(Package.objects.on_sale().order_by("pk"), many=True).data)


class TasksView(PartnerView):
    @operation(
        "create_task",
        "Create a task, or get the one that has this reference",
        {200: TaskSerializer, 201: TaskSerializer},
        [403, 409],
        request=serializers.NewTaskSerializer,
    )
    def post(self, request: Request) -> Response:
        task, is_new = requesting.order_task(self.partner, **validated(serializers.NewTaskSerializer, request.data))
        return Response(TaskSerializer(task).data, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


class OwnTaskView(PartnerView):
    scope_to_read = Scope.READ_TASKS

    def own_task(self, task_id: UUID) -> Task:
        task = self.partner.tasks.select_related("conversation").filter(pk=task_id).first()
        if task is None:
            raise NotApplied(Result.UNKNOWN_TASK, _("You have no such task."))
        return task

    def take_step(self, task: Task, step: Callable[[Turn], None]) -> Task:
        with open_turn(task.conversation_id, self.partner.actor) as turn:
            step(turn)
        return turn.conversation.task


class TaskView(OwnTaskView):
    @operation("read_task", "Read a task's status", {200: TaskSerializer}, [403, 404])
    def get(self, request: Request, task_id: UUID) -> Response:
        return Response(TaskSerializer(self.own_task(task_id)).data)


class CardView(OwnTaskView):
    parser_classes = [MultiPartParser]

    @operation(
        "upload_card",
        "Upload the PAN card or other identity document, once the candidate has consented",
        {202: TaskSerializer},
        request=serializers.CardSerializer,
    )
    def post(self, request: Request, task_id: UUID) -> Response:
        task = self.own_task(task_id)
        requesting.require_card_wanted(task)
        card = validated(serializers.CardSerializer, request.data)
        if card["id_type"] != Task.IdType.PAN and not task.accepts_other_id:
            raise ValidationError({"id_type": [_("This task's package has a PAN check, so it needs the PAN card.")]})
        document = store_upload(task, IDENTITY_KIND, card["file"])
        task = self.take_step(task, lambda turn: requesting.send_card(turn, document, card["id_type"]))
        return Response(TaskSerializer(task).data, status.HTTP_202_ACCEPTED)


class PaymentView(OwnTaskView):
    @operation("read_payment", "Read the payment's status and link", {200: serializers.PaymentSerializer}, [403, 404])
    def get(self, request: Request, task_id: UUID) -> Response:
        return payment_response(self.own_task(task_id))

    @operation("ask_for_link", "Have a link made, if none can be paid", {200: serializers.PaymentSerializer})
    def post(self, request: Request, task_id: UUID) -> Response:
        return payment_response(self.take_step(self.own_task(task_id), requesting.ask_for_link))


def payment_response(task: Task) -> Response:
    payment = current_payment(task)
    link = payment if payment and payment.is_payable else None
    described = {
        "status": payment_status(task, payment),
        "amount": task.price,
        "currency": CURRENCY,
        "simulated": task.simulated,
        "url": link and link.url,
        "expires_at": link and link.expires_at,
    }
    return Response(serializers.PaymentSerializer(described).data)


def payment_status(task: Task, payment: Payment | None) -> PaymentStatus:
    if task.partner_payment_id and task.state == State.CANCELLED and task.is_refundable:
        return PaymentStatus.REFUND_DUE
    if task.is_paid:
        return PaymentStatus.PAID
    if payment:
        return PaymentStatus.PAYABLE if payment.is_payable else PaymentStatus.MAKING_LINK
    is_refunded = Refund.objects.filter(receipt__payment__task=task).exclude(status=Refund.Status.FAILED).exists()
    return PaymentStatus.REFUNDED if is_refunded else PaymentStatus.UNPAID


class StartView(OwnTaskView):
    @operation("start_task", "Start the checks of a paid task", {200: TaskSerializer})
    def post(self, request: Request, task_id: UUID) -> Response:
        return Response(TaskSerializer(self.take_step(self.own_task(task_id), requesting.start_verification)).data)


class CancelView(OwnTaskView):
    @operation("cancel_task", "Cancel a task before any check has begun", {200: TaskSerializer})
    def post(self, request: Request, task_id: UUID) -> Response:
        return Response(TaskSerializer(self.take_step(self.own_task(task_id), requesting.cancel_request)).data)


class ReportView(OwnTaskView):
    scope_to_read = Scope.READ_REPORTS

    def open_report(self, task_id: UUID) -> Copy:
        return requesting.open_report(self.own_task(task_id), self.partner.actor)

    @operation("read_report", "Open the report (logged)", {200: serializers.ReportSerializer})
    def get(self, request: Request, task_id: UUID) -> HttpResponse:
        return Response(serializers.ReportSerializer(self.open_report(task_id)).data)


class ReportPdfView(ReportView):
    @operation("read_report_pdf", "Open the report's PDF (logged)", {(200, "application/pdf"): OpenApiTypes.BINARY})
    def get(self, request: Request, task_id: UUID) -> HttpResponse:
        return report_pdf_response(self.open_report(task_id))


def report_pdf_response(report: Copy) -> HttpResponse:
    PDFS.spend(report.task.pk)
    return report_download(report)
