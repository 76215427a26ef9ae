from typing import Any, NoReturn

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class AppendOnly(Exception):
    pass


class AppendOnlyModel(models.Model):
    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnly


class AuditEntry(AppendOnlyModel):
    """Who did or saw what. An erasure blanks `outcome` and `reason`, and the rest outlives it."""

    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=60)
    target = models.CharField(max_length=100, db_index=True)
    conversation_id = models.UUIDField(null=True, db_index=True)
    outcome = models.TextField(blank=True, help_text=_("What was decided."))
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"


class SentForm(models.Model):
    """A staff form that has been acted on, so that the same one is not acted on again."""

    id = models.CharField(primary_key=True, max_length=32)

    def __str__(self) -> str:
        return self.pk
