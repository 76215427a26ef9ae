"""Optimistic locking for staff forms: a stale page overwrites nothing, and a repeated submission does nothing.

A hidden token holds the form's own id and a digest of each fact. Like HTTP's If-Match, it is a precondition of the
request, not a credential.
"""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils import formats, timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.models import SentForm

Facts = Mapping[StrOrPromise, object]  # by label


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def digest_of_fact(label: StrOrPromise, value: object) -> str:
    return digest(f"{label}: {value}")


def digests_of(facts: Facts) -> dict[str, StrOrPromise]:
    return {digest_of_fact(label, value): label for label, value in facts.items()}


def token_for(facts: Facts) -> str:
    return " ".join([secrets.token_hex(16), *digests_of(facts)])


def as_text(value: object) -> str:
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case datetime():
            return formats.date_format(timezone.localtime(value), "j M Y, H:i")
        case list():
            return ", ".join(map(as_text, value)) or _("None")
        case None | "":
            return _("None")
    return str(value)


def as_rows(facts: Facts) -> list[tuple[str, str]]:
    return [(capfirst(str(label)), as_text(value)) for label, value in facts.items()]


def refuse_if_stale(form: forms.BaseForm, facts: Facts) -> None:
    """Adds an error if the form is a repeat, or `facts` are not what it showed.

    Call it under the record's lock, in the transaction that acts on the form.
    """
    token = form.data.get("shown", "").split()
    if not token:
        return
    sent, is_new = SentForm.objects.get_or_create(pk=digest(token[0]))
    if not is_new:
        form.add_error(None, _("This form was already sent and acted on. Send it again only to do it a second time."))
        return
    shown, current = set(token[1:]), digests_of(facts)
    if shown != current.keys():
        changed = {label: facts[label] for each, label in current.items() if each not in shown}
        form.add_error(None, _("Nothing was done, because this changed after you opened the page."))
        for label, text in as_rows(changed):
            form.add_error(None, _("%(label)s: now “%(text)s”.") % {"label": label, "text": text})
        form.add_error(None, _("Your entries are kept. Send the form again if they still apply."))
    if form.errors:
        sent.delete()


class ShownValuesForm(forms.ModelForm):
    """For the admin's add and change forms, whose facts are the stored values of their own fields."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.stored = [] if self.instance._state.adding else [field for field in self if not field.field.disabled]
        self.facts: Facts = {field.label: readable(field, stored_value(field)) for field in self.stored}
        self.shown = token_for(self.facts)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound:
            refuse_if_stale(self, self.facts)
            if self.errors:
                self.update_untouched_fields()

    def update_untouched_fields(self) -> None:
        """Otherwise resubmitting would undo a colleague's change to a field that this person left alone."""
        data = cast(QueryDict, self.data).copy()
        for field in self.stored:
            if digest_of_fact(field.label, readable(field, field.data)) in data.get("shown", ""):
                data.setlist(field.html_name, as_list(stored_value(field)))
        self.data = data


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def stored_value(field: forms.BoundField) -> Any:
    return field.field.prepare_value(field.initial)


def readable(field: forms.BoundField, value: Any) -> object:
    """Choices are given by their labels."""
    if not isinstance(field.field, forms.ChoiceField):
        return value
    chosen = {str(each) for each in as_list(value) if each}
    return sorted(str(label) for key, label in field.field.widget.choices if str(key) in chosen)
