from django import template
from django.db.models import Model
from django.urls import reverse

from core.models import User

register = template.Library()


@register.filter
def page_for(record: Model | None, user: User) -> str:
    """The record's address, unless this member of staff would be refused there."""
    if record and user.has_perm(f"{record._meta.app_label}.view_{record._meta.model_name}"):
        return reverse(f"admin:{record._meta.app_label}_{record._meta.model_name}_change", args=[record.pk])
    return ""
