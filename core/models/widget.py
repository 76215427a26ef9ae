import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from core.models.links import OneTimeLink

MAX_SITES = 50  # the script carries the list, and must stay small
HOST_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")  # all that a Content-Security-Policy can name


def origin_of(address: str) -> str:
    """The site that a page's address belongs to, spelt as a browser spells it."""
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not HOST_NAME.fullmatch(host):
        raise ValidationError(_("Enter one site's address, such as https://www.example.com, with no wildcard."))
    if parts.scheme != "https" and not (parts.scheme == "http" and host in settings.LOOPBACK_HOSTS):
        raise ValidationError(_("The site must use https, since people will send documents through it."))
    is_usual_port = port in (None, {"https": 443, "http": 80}[parts.scheme])
    return f"{parts.scheme}://{host}" if is_usual_port else f"{parts.scheme}://{host}:{port}"


class WidgetSite(models.Model):
    """A website that may show the chat in a frame."""

    origin = models.CharField(
        _("address"),
        max_length=100,
        unique=True,
        help_text=_("Such as https://www.example.com. The same name without www is another site: add both if need be."),
    )

    class Meta:
        verbose_name = _("website with the chat")
        verbose_name_plural = _("websites with the chat")

    def __str__(self) -> str:
        return self.origin

    def clean(self) -> None:
        if self.pk is None and WidgetSite.objects.count() >= MAX_SITES:
            raise ValidationError(_("At most %d sites can be listed. Remove one first.") % MAX_SITES)
        if self.origin:
            try:
                self.origin = origin_of(self.origin)
            except ValidationError as error:
                raise ValidationError({"origin": error}) from None


class HandOff(OneTimeLink):
    """Lets one new tab open what the widget's visitor owns. Its token is posted, and is never in an address."""

    LIFETIME = timedelta(minutes=2)
    KEYED_AS = "hand-off"

    visitor = models.UUIDField()
    destination = models.TextField()

    def __str__(self) -> str:
        return f"Hand-off #{self.pk}"
