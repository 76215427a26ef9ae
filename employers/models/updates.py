from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.models import Email
from employers.models.invitations import Invitation
from employers.models.organisations import Member


class Subscription(models.Model):
    """How often a member is emailed about hires. One who has not chosen has no row."""

    class Frequency(models.TextChoices):
        PROMPTLY = "promptly", _("When a report is ready or someone is stuck")
        DAILY = "daily", _("One digest a day, at 9 in the morning")
        NEVER = "never", _("Never")

    member = models.OneToOneField(Member, models.CASCADE, related_name="subscription")
    frequency = models.CharField(max_length=10, choices=Frequency, default=Frequency.PROMPTLY)

    def __str__(self) -> str:
        return self.get_frequency_display()


class Update(models.Model):
    """Something to tell members about one hire. Written under the organisation's lock, so ids follow commits."""

    REPORT, NEW_VERSION = "report", "new_version"

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="updates")
    subject = models.CharField(max_length=20, help_text=_("A report, a new version, or the board's holdup."))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject


class UpdateEmail(models.Model):
    """An email that told a member of every update up to `last_update`."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="update_emails")
    email = models.OneToOneField(Email, models.SET_NULL, null=True, related_name="update_email")
    named = models.ManyToManyField(Invitation, related_name="update_emails", help_text=_("So that erasure finds it."))
    last_update = models.PositiveBigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Update email #{self.pk}"
