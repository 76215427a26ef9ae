from __future__ import annotations

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from bgv.models.tasks import Coverage

DAYS = [MinValueValidator(1), MaxValueValidator(90)]


class PackageQuerySet(models.QuerySet["Package"]):
    def visible(self, own: Iterable[Package] = ()) -> PackageQuerySet:
        """To a buyer who has been given these private packages. Others must not learn that one exists."""
        return self.filter(models.Q(is_private=False) | models.Q(pk__in=[package.pk for package in own]))

    def on_sale(self, own: Iterable[Package] = ()) -> PackageQuerySet:
        return self.visible(own).filter(is_retired=False)


class Package(Coverage):
    """What can be bought. A task copies its terms, so an edit here changes no task that has begun."""

    name = models.CharField(max_length=80)
    price = models.PositiveIntegerField(
        validators=[MinValueValidator(100)], help_text=_("All that the buyer pays, in paise: 49900 is ₹499.")
    )
    fewest_days = models.PositiveSmallIntegerField(_("fewest business days"), validators=DAYS)
    most_days = models.PositiveSmallIntegerField(
        _("most business days"), validators=DAYS, help_text=_("After these it is overdue.")
    )
    is_default = models.BooleanField(
        _("offered in the chat"),
        default=False,
        help_text=_("It takes the place of the package offered now. With none, the chat starts no verification."),
    )
    is_retired = models.BooleanField(
        _("retired"),
        default=False,
        help_text=_("Employers and partners can no longer choose it. What they have already ordered goes on."),
    )
    is_private = models.BooleanField(
        _("private"),
        default=False,
        help_text=_("Only organisations that are given it, with Private packages on their page, can see or order it."),
    )

    objects = PackageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"], condition=models.Q(is_default=True), name="one_default_package"
            ),
            models.CheckConstraint(
                condition=~models.Q(is_default=True, is_private=True), name="public_default_package"
            ),
            models.UniqueConstraint(Lower("name"), name="package_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        errors = {}
        if self.fewest_days and self.most_days and self.fewest_days > self.most_days:
            errors["most_days"] = _("This cannot be less than the fewest days.")
        if self.is_default and self.is_retired:
            errors["is_retired"] = _("The chat's package cannot be retired. Offer another in the chat first.")
        if self.is_default and self.is_private:
            errors["is_private"] = _("The chat offers its package to everyone, so that one cannot be private.")
        # An employer's list names its packages in any case, and SQLite's LOWER knows only ASCII.
        if self.name.casefold() in {other.name.casefold() for other in Package.objects.exclude(pk=self.pk)}:
            errors["name"] = _("Another package has this name.")
        if errors:
            raise ValidationError(errors)

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        """A form may choose a new package for the chat, since the admin unsets the old one as it saves."""
        super().validate_constraints({*(exclude or ()), "is_default"})
