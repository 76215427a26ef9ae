from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from bgv.models.tasks import Task
from core.models.links import OneTimeLink


class PhotoLink(OneTimeLink):
    """Shown as a QR code. It lets one phone upload the card once, and read nothing."""

    LIFETIME = timedelta(minutes=2)
    URL_NAME = "bgv:photo"
    KEYED_AS = "photo"

    task = models.OneToOneField(Task, models.CASCADE, related_name="photo_link")
    visitor = models.UUIDField(help_text=_("The conversation's owner, for whom the phone acts."))
    step_seq = models.PositiveIntegerField(help_text=_("It ends with this step of the conversation."))
    id_type = models.CharField(max_length=20, choices=Task.IdType, blank=True)

    phone = models.CharField(max_length=64, blank=True, help_text=_("A digest of the first phone's cookie."))
    number = models.CharField(max_length=4, blank=True, help_text=_("What that phone shows."))
    tries = models.PositiveSmallIntegerField(default=0)
    is_paired = models.BooleanField(default=False, help_text=_("The number was entered on the first device."))

    def __str__(self) -> str:
        return f"Photo link #{self.pk}"
