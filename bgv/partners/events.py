"""The bodies of the webhooks that partners send."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from bgv.models import Outcome

LONGEST_TEXT = 2000


class AboutTask(serializers.Serializer):
    task_id = serializers.UUIDField()


class AboutCheck(serializers.Serializer):
    check_id = serializers.IntegerField(min_value=1, max_value=2**53)


class DocUploadedData(AboutTask):
    url = serializers.URLField(max_length=2000, help_text="Where we can fetch the PAN card.")


class PaymentSuccessData(AboutTask):
    payment_id = serializers.CharField(max_length=100)
    amount = serializers.IntegerField(min_value=0, help_text="In paise.")
    currency = serializers.CharField(max_length=3)


class MessageData(AboutTask):
    text = serializers.CharField(max_length=LONGEST_TEXT)


class VerificationCompletedData(AboutCheck):
    outcome = serializers.ChoiceField(Outcome.choices)
    finding = serializers.CharField(max_length=LONGEST_TEXT, help_text="This goes on the report.")


class VerificationFailedData(AboutCheck):
    code = serializers.SlugField(max_length=60, help_text="For staff, such as `source_unavailable`.")


class MoreInfoRequestedData(AboutCheck):
    question = serializers.CharField(max_length=LONGEST_TEXT)


def envelope(event_type: str, data: serializers.Serializer) -> type[serializers.Serializer]:
    fields = {"type": serializers.CharField(), "timestamp": serializers.DateTimeField(), "data": data}
    return type(event_type.title().replace("_", "") + "Event", (serializers.Serializer,), fields)


EVENTS = {
    event_type: envelope(event_type, data)
    for event_type, data in {
        "doc_uploaded": DocUploadedData(),
        "payment_success": PaymentSuccessData(),
        "message": MessageData(),
        "verification_completed": VerificationCompletedData(),
        "verification_failed": VerificationFailedData(),
        "more_info_requested": MoreInfoRequestedData(),
    }.items()
}


def read_event(body: Any) -> dict[str, Any]:
    """Raises DRF's ValidationError."""
    event_type = body.get("type") if isinstance(body, dict) else None
    if not (isinstance(event_type, str) and event_type in EVENTS):
        raise serializers.ValidationError({"type": [_("This must be one of: %s.") % ", ".join(EVENTS)]})
    return EVENTS[event_type]().run_validation(body)
