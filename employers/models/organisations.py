from __future__ import annotations

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.models import Package
from bgv.models.simulated import MaybeSimulated
from chat.models import Conversation
from core.gstin import STATE_CHOICES, validate_gstin


class OrganisationQuerySet(models.QuerySet["Organisation"]):
    def awaiting_approval(self) -> OrganisationQuerySet:
        return self.filter(status=Organisation.Status.PENDING).exclude(members=None)

    def lock(self, pk: uuid.UUID) -> Organisation:
        """Guards its ledger, members, batches, payments and invitations. Take it after any conversation's lock."""
        return self.select_for_update(no_key=True).get(pk=pk)


class Organisation(MaybeSimulated):
    """If it is simulated, so are its approval, credit and verifications."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Awaiting approval")
        APPROVED = "approved", _("Approved")
        REFUSED = "refused", _("Refused")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    conversation = models.ForeignKey(
        Conversation, models.SET_NULL, null=True, related_name="organisations", help_text=_("Its onboarding.")
    )
    name = models.CharField(max_length=200, help_text=_("Staff approve it and consents name it, so it never changes."))
    website = models.CharField(max_length=500, blank=True)
    legal_name = models.CharField(max_length=200, blank=True)
    gstin = models.CharField(_("GSTIN"), max_length=15, blank=True, validators=[validate_gstin])
    state = models.CharField(max_length=2, blank=True, choices=STATE_CHOICES)
    billing_address = models.TextField(max_length=300, blank=True)
    # What was looked up about these details, for staff: see employers/vetting.py. Null if nothing has been asked.
    website_findings = models.JSONField(null=True, editable=False)
    gstin_findings = models.JSONField(null=True, editable=False)
    private_packages = models.ManyToManyField(Package, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    decided_by = models.CharField(max_length=200, blank=True, help_text=_("Empty if the sandbox approved it."))
    created_at = models.DateTimeField(default=timezone.now)

    objects = OrganisationQuerySet.as_manager()

    class Meta:
        permissions = [
            ("approve_organisation", _("Can approve and refuse organisations")),
            ("refund_credit", _("Can refund an organisation's credit")),
        ]
        constraints = [models.UniqueConstraint(fields=["conversation", "simulated"], name="one_organisation_a_profile")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("employers:board", args=[self.pk])

    @property
    def joined_members(self) -> models.QuerySet[Member]:
        """Leaves out invited colleagues who have yet to accept."""
        return self.members.exclude(joined_at=None)

    @property
    def visible_packages(self) -> models.QuerySet[Package]:
        """The public ones and its own, retired or not."""
        return Package.objects.visible(self.private_packages.all())

    @property
    def packages_on_sale(self) -> models.QuerySet[Package]:
        """The only ones that it may order, with its own first."""
        return self.visible_packages.filter(is_retired=False).order_by("-is_private", "-is_default", "price")

    @property
    def balance(self) -> int:
        return self.ledger.aggregate(sum=models.Sum("amount", default=0))["sum"]


class Member(models.Model):
    """Has a `user`, a `visitor` (the browser in which the sandbox showed this address's code) or, on loopback, both."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="members")
    email = models.EmailField(db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="memberships")
    visitor = models.UUIDField(null=True, db_index=True)
    joined_at = models.DateTimeField(null=True, help_text=_("Empty until an invited colleague accepts."))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "email"], name="a_member_once")]

    def __str__(self) -> str:
        return self.email

    @property
    def is_last(self) -> bool:
        return not self.organisation.joined_members.exclude(pk=self.pk).exists()

    @property
    def actor(self) -> str:
        """As the audit log names them."""
        return f"member:{self.pk}"
