from base64 import b64decode, b64encode
from hashlib import sha256
from io import BytesIO

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.colours import Shades, dark_shades, light_shades
from core.languages import active_language

DEFAULT_COLOUR = "#0f6b57"  # static/css/base.css has its shades
WORDMARK_RATIO = 2  # a logo this many times wider than it is high is taken to spell the name


class Brand(models.Model):
    """The operator's logo, colour and welcome. There is at most one row, and all of it is public."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    colour = models.CharField(max_length=7, default=DEFAULT_COLOUR)
    welcomes = models.JSONField(default=dict, help_text=_("By language."))
    logo = models.TextField(blank=True, help_text=_("A small JPEG, in base64."))
    logo_digest = models.CharField(max_length=16, blank=True)
    logo_width = models.PositiveSmallIntegerField(default=0)
    logo_height = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = _("brand")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "Brand"

    @property
    def light(self) -> Shades:
        return light_shades(self.colour)

    @property
    def dark(self) -> Shades:
        return dark_shades(self.colour)

    @property
    def welcome(self) -> str:
        """In the active language, if the operator has written one."""
        return self.welcomes.get(active_language(), "")

    @property
    def stylesheet_url(self) -> str:
        return "" if self.colour == DEFAULT_COLOUR else reverse("brand:stylesheet", args=[self.colour[1:]])

    @property
    def icon_url(self) -> str:
        """For the browser's tab, where a wordmark would be too small to read."""
        return self.logo_url if self.logo and not self.is_wordmark else reverse("brand:icon", args=[self.colour[1:]])

    @property
    def logo_url(self) -> str:
        return reverse("brand:logo", args=[self.logo_digest]) if self.logo_digest else ""

    @property
    def logo_jpeg(self) -> bytes:
        return b64decode(self.logo)

    @property
    def is_wordmark(self) -> bool:
        return self.logo_width >= WORDMARK_RATIO * self.logo_height > 0

    def set_logo(self, jpeg: bytes) -> None:
        """Takes what `read_logo` gave, or nothing to remove it."""
        from PIL import Image

        self.logo = b64encode(jpeg).decode()
        self.logo_digest = sha256(jpeg).hexdigest()[:16] if jpeg else ""
        self.logo_width, self.logo_height = Image.open(BytesIO(jpeg), formats=["JPEG"]).size if jpeg else (0, 0)

    def logo_size_within(self, width: int, height: int) -> tuple[int, int]:
        scale = min(width / self.logo_width, height / self.logo_height)
        return max(1, round(self.logo_width * scale)), max(1, round(self.logo_height * scale))


def get_brand() -> Brand:
    """Read afresh each time, so that every process shows a change at once."""
    return Brand.objects.first() or Brand()
