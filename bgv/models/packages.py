from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _


class CheckKind(models.TextChoices):
    PAN = "pan", _("PAN")
    ADDRESS = "address", _("Address")
    EMPLOYMENT = "employment", _("Employment")
    EDUCATION = "education", _("Education")


class Package(models.Model):
    """What can be bought. A task copies its terms, so an edit here changes no task that has begun."""

    name = models.CharField(max_length=80)
    check_kinds = models.JSONField(_("checks"), default=list)
    price = models.PositiveIntegerField(
        validators=[MinValueValidator(100)], help_text=_("In paise, tax included: 49900 is ₹499.")
    )
    fewest_days = models.PositiveSmallIntegerField(_("fewest business days"))
    most_days = models.PositiveSmallIntegerField(_("most business days"), help_text=_("After these it is overdue."))
    is_default = models.BooleanField(_("offered in the chat"), default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="one_default_package",
                violation_error_message=_("Another package is already offered in the chat."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.fewest_days and self.most_days is not None and self.fewest_days > self.most_days:
            raise ValidationError({"most_days": _("This cannot be less than the fewest days.")})
