from django import forms
from django.utils.translation import gettext_lazy as _

from chat.forms import ChatForm
from core.gstin import STATE_CHOICES


class StateForm(ChatForm):
    state = forms.ChoiceField(label=_("State or union territory"), choices=[("", ""), *STATE_CHOICES])
