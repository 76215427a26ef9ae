from typing import Any

from django.db import models
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.languages import in_english


class Policy(models.Model):
    """A page of the operator's own words."""

    class Kind(models.TextChoices):
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms")
        REFUNDS = "refunds", _("Refunds")

    kind = models.CharField(max_length=10, choices=Kind, primary_key=True, editable=False)
    text = models.TextField(help_text=_("Plain text. Leave an empty line between paragraphs."))
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = _("policies")

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("core:policy", args=[self.kind])

    @property
    def shown_text(self) -> str:
        """The starting text is translated. The operator's own words are shown as they wrote them."""
        with in_english():
            is_unchanged = self.text.split() == starting_text(self.kind).split()
        return starting_text(self.kind) if is_unchanged else self.text


def starting_text(kind: str) -> str:
    return render_to_string(f"core/policies/{kind}.txt").strip()


def create_missing_policies(**signal: Any) -> None:
    """Gives the operator a text to start from, and never overwrites theirs."""
    starting_texts = [Policy(kind, starting_text(kind)) for kind in Policy.Kind]
    Policy.objects.bulk_create(starting_texts, ignore_conflicts=True)
