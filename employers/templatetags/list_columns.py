from typing import Any

from django import template

from employers import sheets
from employers.forms import ColumnsForm
from employers.models import Batch

register = template.Library()


@register.inclusion_tag("employers/columns_card.html")
def columns_card(batch: Batch) -> dict[str, Any]:
    sheet = sheets.changeable().filter(batch=batch).first()
    return {"batch": batch, "form": sheet and ColumnsForm(sheet)}
