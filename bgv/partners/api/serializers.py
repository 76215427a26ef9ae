from datetime import date
from typing import Any, cast

from django.conf import settings
from django.db.models import TextChoices
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bgv.forms.fields import UploadField
from bgv.models import Check, Document, Outcome, Package, Task
from bgv.outgoing_webhooks import state_for_requester
from bgv.partners.requesting import Awaited, awaited
from bgv.partners.results import Result
from bgv.registry import kind_choices
from bgv.reports.sharing import Copy
from bgv.states import State
from bgv.views.entrance import entrance_url
from chat.masking import mask_identifiers


class PaymentStatus(TextChoices):
    UNPAID = "unpaid"
    MAKING_LINK = "making_link"
    PAYABLE = "payable"
    PAID = "paid"
    REFUNDED = "refunded"
    REFUND_DUE = "refund_due"


class ProblemSerializer(serializers.Serializer):
    detail = serializers.CharField()


class ConflictSerializer(ProblemSerializer):
    result = serializers.ChoiceField(Result.choices)


class PackageSerializer(serializers.ModelSerializer):
    checks = serializers.ListField(source="check_kinds", child=serializers.CharField())
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="How many claims it covers, by kind.")
    required_proofs = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Package
        fields = [
            "id",
            "name",
            "checks",
            "counts",
            "required_proofs",
            "price",
            "fewest_days",
            "most_days",
            "is_default",
        ]


class NewTaskSerializer(serializers.Serializer):
    reference = serializers.RegexField(
        r"^[A-Za-z0-9_.:/-]+$", max_length=100, help_text="Your own id. Sending it again makes no second task."
    )
    name = serializers.CharField(max_length=150)
    email = serializers.EmailField(max_length=254, help_text="The candidate's own. Their code goes there.")
    package = serializers.PrimaryKeyRelatedField(
        queryset=Package.objects.visible(), pk_field=serializers.IntegerField(), required=False
    )
    language = serializers.ChoiceField(settings.LANGUAGES, default="", help_text="The candidate can change it.")
    auto_start = serializers.BooleanField(default=True, help_text="If false, a paid task waits until you start it.")

    def validate_name(self, name: str) -> str:
        return mask_identifiers(" ".join(name.split()))


class TaskSerializer(serializers.Serializer):
    """Ids and states only. What was found is in the report."""

    id = serializers.UUIDField()
    reference = serializers.CharField(source="partner_reference")
    simulated = serializers.BooleanField()
    state = serializers.SerializerMethodField()
    waiting_for = serializers.SerializerMethodField()
    consent = serializers.ChoiceField(Task.ConsentStatus.choices, source="consent_status")
    is_paid = serializers.BooleanField()
    price = serializers.IntegerField(help_text="In paise: all that the buyer pays.")
    checks = serializers.ListField(source="kinds", child=serializers.CharField())
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="How many claims it covers, by kind.")
    candidate_url = serializers.SerializerMethodField()
    due_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()

    @extend_schema_field(serializers.ChoiceField(State.choices))
    def get_state(self, task: Task) -> str:
        return state_for_requester(task)

    @extend_schema_field(serializers.ChoiceField(Awaited.choices, allow_null=True))
    def get_waiting_for(self, task: Task) -> str | None:
        return awaited(task)

    def get_candidate_url(self, task: Task) -> str | None:
        return entrance_url(task)


class CardSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="JPEG, PNG, WebP, HEIC or PDF, up to 15 MB.")
    id_type = serializers.ChoiceField(
        Task.IdType.choices, default=Task.IdType.PAN, help_text="Another is taken only if the package has no PAN check."
    )

    def validate_file(self, upload: Any) -> bytes | None:
        return UploadField().clean(upload)


class PaymentSerializer(serializers.Serializer):
    status = serializers.ChoiceField(PaymentStatus.choices)
    amount = serializers.IntegerField(help_text="In paise: all that the buyer pays.")
    currency = serializers.CharField()
    simulated = serializers.BooleanField()
    url = serializers.URLField(allow_null=True, help_text="Where anyone can pay, while the status is `payable`.")
    expires_at = serializers.DateTimeField(allow_null=True)


class ComparedSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    claimed = serializers.CharField()
    found = serializers.CharField()


class AnnexSerializer(serializers.Serializer):
    """A source's answer. It was given in confidence: do not pass it to the candidate."""

    title = serializers.CharField()
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField()), help_text="Label, text.")
    pages = serializers.SerializerMethodField(help_text="How many attached pages the PDF has for it.")

    def get_pages(self, annex: dict[str, Any]) -> int:
        return len(annex["pages"])


class ReportedCheckSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(kind_choices())
    number = serializers.IntegerField(help_text="Which of the claims of this kind, from 1.")
    claims = serializers.SerializerMethodField()
    outcome = serializers.ChoiceField(Outcome.choices)
    verdict = serializers.CharField(help_text="The outcome in the report's words, such as `No record found`.")
    finding = serializers.CharField()
    checked_by = serializers.CharField()
    checked_at = serializers.DateTimeField()
    method = serializers.SerializerMethodField(help_text="What the outcome rests on.")
    is_limited = serializers.SerializerMethodField(help_text="Verified, but not in full by an independent source.")
    compared = serializers.SerializerMethodField(help_text="Each detail that was claimed, beside what was found.")
    reply = serializers.CharField(allow_null=True, help_text="The candidate's, to a major discrepancy.")

    def as_reported(self, check: Check) -> dict[str, Any]:
        return cast(Copy, self.root.instance).about(check)

    def get_method(self, check: Check) -> str:
        return self.as_reported(check)["method"]

    def get_is_limited(self, check: Check) -> bool:
        return self.as_reported(check)["is_limited"]

    @extend_schema_field(ComparedSerializer(many=True))
    def get_compared(self, check: Check) -> Any:
        return ComparedSerializer(self.as_reported(check)["compared"], many=True).data

    def get_claims(self, check: Check) -> dict[str, Any]:
        return check.type.claim(check.task, check.number, masked=True)


class DisputeSerializer(serializers.Serializer):
    complaint = serializers.CharField()
    raised_at = serializers.DateTimeField()
    resolution = serializers.CharField(allow_null=True)


class ReportSerializer(serializers.Serializer):
    version = serializers.IntegerField()
    issued_at = serializers.DateTimeField()
    simulated = serializers.BooleanField(source="task.simulated")
    name = serializers.CharField(source="content.name")
    name_differs = serializers.BooleanField(source="task.name_differs", help_text="From the name that you gave.")
    id_type = serializers.ChoiceField(Task.IdType.choices, source="task.id_type")
    typed_fields = serializers.ListField(source="task.typed_fields", child=serializers.CharField())
    summary = serializers.CharField(source="content.summary")
    checks = ReportedCheckSerializer(source="task.checks", many=True)
    not_checked = serializers.ListField(source="content.not_checked", child=serializers.CharField())
    disputes = DisputeSerializer(source="task.disputes.on_report", many=True)
    annexes = AnnexSerializer(source="content.annexes", many=True)
    authenticity_url = serializers.URLField(source="report.authenticity_url")


class AfterSerializer(serializers.Serializer):
    after = serializers.IntegerField(min_value=0, default=0, help_text="The last id of the page before.")


class OpenCheckSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    task_id = serializers.UUIDField()
    kind = serializers.ChoiceField(kind_choices())
    number = serializers.IntegerField(help_text="Which of the claims of this kind, from 1.")
    simulated = serializers.BooleanField(source="task.simulated")
    due_at = serializers.DateTimeField(source="task.due_at")


class EvidenceSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    question_id = serializers.IntegerField(allow_null=True, help_text="If it came with an answer.")
    pages = serializers.SerializerMethodField(help_text="How many. They are numbered from 1.")

    def get_pages(self, document: Document) -> int:
        return len(document.pages)


class QuestionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    answer = serializers.CharField(allow_null=True)
    answered_at = serializers.DateTimeField(allow_null=True)


class CheckSerializer(OpenCheckSerializer):
    name = serializers.CharField(source="task.name")
    claims = serializers.SerializerMethodField()
    typed_fields = serializers.ListField(
        source="task.typed_fields", child=serializers.CharField(), help_text="Typed, and not read from the card."
    )
    documents = EvidenceSerializer(many=True, read_only=True)
    questions = QuestionSerializer(many=True)
    may_contact_from = serializers.SerializerMethodField(
        help_text="Do not contact the source before this day, or at all while it is null."
    )
    has_outcome = serializers.BooleanField(source="is_decided")

    def get_claims(self, check: Check) -> dict[str, Any]:
        return check.claim

    def get_may_contact_from(self, check: Check) -> date | None:
        return check.type.may_contact_from(check)


class EventResultSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="Its webhook-id.")
    result = serializers.ChoiceField(Result.choices)
    detail = serializers.CharField(allow_blank=True)
