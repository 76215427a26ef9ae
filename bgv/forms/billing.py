from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from chat.forms import ChatForm
from core.gstin import STATE_CHOICES


def state_choices() -> list[tuple[str, str]]:
    return [("", ""), *sorted(((code, gettext(name)) for code, name in STATE_CHOICES), key=lambda state: state[1])]


class StateForm(ChatForm):
    state = forms.ChoiceField(label=_("State or union territory"), choices=state_choices)
