from django.db import models
from django.utils.translation import gettext_lazy as _

from bgv.models.partners import Key, Scope
from core.models import Endpoint
from employers.models.invitations import Invitation
from employers.models.organisations import Member, Organisation


class ClientKey(Key):
    """It is deleted with the member who made it. It is no `ApiKey`, so it opens nothing of the partner API."""

    scopes = (Scope.READ_TASKS, Scope.WRITE_TASKS, Scope.READ_REPORTS)
    requests_per_minute = 600

    member = models.ForeignKey(Member, models.CASCADE, related_name="keys")

    @property
    def simulated(self) -> bool:
        return self.member.organisation.simulated

    @property
    def actor(self) -> str:
        return f"{self.member.actor}:key:{self.pk}"


class ClientWebhook(models.Model):
    """Where an organisation's events go. Like a key, it ends when the member who set it leaves."""

    organisation = models.OneToOneField(Organisation, models.CASCADE, related_name="webhook")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    endpoint = models.OneToOneField(Endpoint, models.PROTECT, related_name="client_webhook")

    def __str__(self) -> str:
        return str(self.endpoint)


class OrderReference(models.Model):
    """A client's own id for an invitation that it ordered through the API."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="references", db_index=False)
    invitation = models.OneToOneField(Invitation, models.CASCADE, related_name="reference")
    text = models.CharField(_("reference"), max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "text"], name="ordered_once_by_a_client")]

    def __str__(self) -> str:
        return self.text
