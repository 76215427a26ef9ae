"""Narrows a queue of checks by verifier, client, age and due date."""

from datetime import timedelta

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.checks.release import reviewers
from bgv.models import Check, Order
from console.inbox.forms import DayField
from core.days import start_of

NOBODY = "-"
AGES = [("", _("Any age")), (1, _("Over a day")), (3, _("Over 3 days")), (7, _("Over a week")), (14, _("Over 2 weeks"))]


class CheckFilters(forms.Form):
    verifier = forms.CharField(label=_("Verifier"), required=False, widget=forms.Select)
    client = forms.CharField(label=_("Client"), required=False, widget=forms.Select)
    age = forms.TypedChoiceField(label=_("Since it was ordered"), required=False, choices=AGES, coerce=int)
    due = DayField(label=_("Due by"), required=False)

    def __init__(self, data: QueryDict, checks: QuerySet[Check]) -> None:
        super().__init__(data)
        self.checks = checks
        verifiers = [(name, name) for name in reviewers().values_list("username", flat=True)]
        self.fields["verifier"].widget.choices = [("", _("Anyone")), (NOBODY, _("Not assigned")), *verifiers]
        # The chosen client stays on offer when their last check has left the queue.
        clients = {*checks.order_by().values_list("task__requester", flat=True).distinct(), data.get("client", "")}
        named = [(name, name) for name in sorted(clients - {"", NOBODY})]
        self.fields["client"].widget.choices = [("", _("Any client")), (NOBODY, _("The person themselves")), *named]

    def apply(self) -> QuerySet[Check]:
        if not self.is_valid():
            return self.checks.none()
        checks, chosen = self.checks, self.cleaned_data
        if verifier := chosen["verifier"]:
            checks = checks.filter(verifier__username=None if verifier == NOBODY else verifier)
        if client := chosen["client"]:
            checks = checks.filter(task__requester="" if client == NOBODY else client)
        if days := chosen["age"]:
            orders = Order.objects.standing().filter(task=OuterRef("task"), round=OuterRef("round"))
            checks = checks.filter(Exists(orders.filter(created_at__lt=timezone.now() - timedelta(days=days))))
        if day := chosen["due"]:
            checks = checks.filter(task__due_at__lt=start_of(day + timedelta(days=1)))
        return checks
