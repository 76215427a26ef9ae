from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bgv.models import Package
from bgv.partners.api.serializers import NewTaskSerializer
from employers.board import Holdup, Step, line_for
from employers.lists import rows
from employers.lists.repeats import is_mobile
from employers.lists.tables import tidy
from employers.models import Invitation


class OwnPackageField(serializers.PrimaryKeyRelatedField):
    """Another client's private package is refused in the same words as one that does not exist."""

    def get_queryset(self) -> QuerySet[Package]:
        return self.context["packages"]


def read_cell(read: Callable[[str], str], text: str) -> str:
    try:
        return read(tidy(text))
    except rows.Unreadable as fault:
        raise serializers.ValidationError(str(fault)) from None


class NewOrderSerializer(NewTaskSerializer):
    """Each detail is read as a list's cell is. Give it `packages`, those that the client may see, as context."""

    auto_start = None  # type: ignore[assignment]
    email = serializers.EmailField(max_length=254, default="", allow_blank=True, help_text="Their link goes there.")
    phone = serializers.CharField(max_length=30, default="", allow_blank=True, help_text="Needed if there is no email.")
    employee_id = serializers.CharField(max_length=60, default="", allow_blank=True)
    joining_date = serializers.DateField(default=None, allow_null=True)
    package = OwnPackageField(pk_field=serializers.IntegerField(), required=False)

    def validate_name(self, name: str) -> str:
        return read_cell(rows.read_name, name)

    def validate_email(self, email: str) -> str:
        return read_cell(rows.read_email, email)

    def validate_phone(self, phone: str) -> str:
        return read_cell(rows.read_phone, phone)

    def validate_employee_id(self, employee_id: str) -> str:
        return read_cell(rows.read_employee_id, employee_id)

    def validate(self, order: dict[str, Any]) -> dict[str, Any]:
        if not (order["email"] or is_mobile(order["phone"])):
            raise serializers.ValidationError({"email": _("Give an email or a mobile number.")})
        return order


class OrderFilterSerializer(serializers.Serializer):
    step = serializers.ChoiceField(Step.choices, required=False)
    reference = serializers.CharField(source="reference__text", max_length=100, required=False)
    after = serializers.UUIDField(required=False, help_text="The last id of the page before.")


class OrderSerializer(serializers.Serializer):
    """What the board shows, without the outcomes: those are in the report."""

    id = serializers.UUIDField()
    reference = serializers.CharField(source="reference.text", allow_null=True, help_text="Null if made on the site.")
    simulated = serializers.BooleanField(source="organisation.simulated")
    name = serializers.CharField()
    email = serializers.CharField()
    phone = serializers.CharField()
    employee_id = serializers.CharField()
    joining_date = serializers.DateField(allow_null=True)
    language = serializers.CharField(help_text="As you gave it, or empty.")
    package = serializers.IntegerField(source="package_id")
    price = serializers.IntegerField(help_text="In paise, as taken from your credit.")
    is_returned = serializers.BooleanField(help_text="The price has gone back to your credit.")
    step = serializers.ChoiceField(Step.choices)
    ending = serializers.SerializerMethodField(help_text="Why, if the step is `ended`.")
    holdup = serializers.SerializerMethodField(help_text="Why it is stuck, if it is.")
    name_note = serializers.SerializerMethodField(help_text="Empty unless the name on the card differs from yours.")
    due_at = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    @extend_schema_field(serializers.ChoiceField(Invitation.Status.choices[1:], allow_null=True))
    def get_ending(self, order: Any) -> str | None:
        return None if order.is_standing else order.status

    @extend_schema_field(serializers.ChoiceField(Holdup.choices, allow_null=True))
    def get_holdup(self, order: Any) -> str | None:
        return order.holdup or None

    def get_name_note(self, order: Any) -> str:
        return line_for(order, [], is_trusted=True).name_note

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_due_at(self, order: Any) -> Any:
        return serializers.DateTimeField().to_representation(order.due_at) if order.step == Step.CHECKS else None
