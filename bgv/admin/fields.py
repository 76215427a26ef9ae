from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminDecimalFieldWidget


class RupeesField(forms.DecimalField):
    """Typed in rupees, and cleaned to paise."""

    widget = UnfoldAdminDecimalFieldWidget

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, decimal_places=2, **options)

    def clean(self, value: Any) -> int | None:
        rupees = super().clean(value)
        return None if rupees is None else int(rupees * 100)
