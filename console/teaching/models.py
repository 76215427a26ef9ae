from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models import Message


class Topic(models.Model):
    """One that staff added, or their changes to a built-in one."""

    key = models.CharField(max_length=60, primary_key=True, editable=False)
    title = models.CharField(_("title"), max_length=100)
    is_built_in = models.BooleanField(_("built in"), default=False, editable=False)
    answer = models.TextField(_("answer"), max_length=2000, blank=True)
    translations = models.JSONField(default=dict, editable=False)  # {language: {"title": …, "answer": …}}
    examples = models.TextField(_("examples"), blank=True)
    is_active = models.BooleanField(_("in use"), default=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["is_built_in", "title"]

    def __str__(self) -> str:
        return self.title


class UnansweredQuestion(models.Model):
    """It holds no words of its own, so it goes when its message is erased."""

    # With a constraint, a row that is added during an erasure could make the erasure fail.
    message = models.OneToOneField(Message, models.CASCADE, primary_key=True, db_constraint=False)
    is_open = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("question we could not answer")
        verbose_name_plural = _("questions we could not answer")

    def __str__(self) -> str:
        return f"Question #{self.pk}"


class QuestionProgress(models.Model):
    """One row: every message up to this one has been looked at for unanswered questions."""

    message_id = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Read to #{self.message_id}"
