from django.db import models
from django.utils.translation import gettext_lazy as _


class Hire(models.Model):
    """What an employer tells us about a person."""

    name = models.CharField(max_length=150)
    email = models.EmailField(db_index=True)
    phone = models.CharField(max_length=16, blank=True)
    employee_id = models.CharField(max_length=60, blank=True)
    joining_date = models.DateField(null=True)
    price = models.PositiveIntegerField(help_text=_("In paise, as the preview quoted it."))

    class Meta:
        abstract = True
