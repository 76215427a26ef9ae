from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from chat.agents import agents
from chat.models import Conversation
from core.days import start_of
from core.encryption import WrongKey, decrypt, encrypt


class SearchForm(forms.Form):
    """Sent by POST. The results' address holds the term only encrypted, since it may be a PAN."""

    q = forms.CharField(max_length=200)

    def sealed_term(self) -> str:
        return encrypt(self.cleaned_data["q"].encode()).decode()


def agent_choices() -> list[tuple[str, Any]]:
    return [("", _("Any agent")), *((agent.id, agent.name) for agent in agents.values())]


def state_choices() -> list[tuple[Any, Any]]:
    groups = [
        (agent.name, [(f"{agent.id}:{state}", label) for state, label in agent.machine.states.choices])
        for agent in agents.values()
    ]
    return [("", _("Any state")), *groups]


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]


class FilterForm(forms.Form):
    agent = forms.ChoiceField(label=_("Agent"), choices=agent_choices, required=False)
    state = forms.ChoiceField(label=_("State"), choices=state_choices, required=False)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    show = forms.CharField(required=False, widget=forms.HiddenInput)
    find = forms.CharField(required=False, widget=forms.HiddenInput)
    in_messages = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def clean_since(self) -> datetime | None:
        return self.cleaned_data["since"] and start_of(self.cleaned_data["since"])

    def clean_until(self) -> datetime | None:
        return self.cleaned_data["until"] and start_of(self.cleaned_data["until"] + timedelta(days=1))

    def clean_find(self) -> str:
        try:
            return self.cleaned_data["find"] and decrypt(self.cleaned_data["find"].encode()).decode()
        except WrongKey:
            raise forms.ValidationError(_("That search's address no longer works. Search again.")) from None

    def by_journey(self, conversations: QuerySet[Conversation]) -> QuerySet[Conversation]:
        if agent := self.cleaned_data["agent"]:
            conversations = conversations.filter(agent=agent)
        if self.cleaned_data["state"]:
            agent, state = self.cleaned_data["state"].split(":")
            conversations = conversations.filter(agent=agent, state=state)
        return conversations

    def by_start(self, conversations: QuerySet[Conversation]) -> QuerySet[Conversation]:
        if since := self.cleaned_data["since"]:
            conversations = conversations.filter(created_at__gte=since)
        if until := self.cleaned_data["until"]:
            conversations = conversations.filter(created_at__lt=until)
        return conversations
