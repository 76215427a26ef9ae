"""Changing a conversation's language, and offering one to someone who writes in its script."""

import unicodedata
from collections import Counter

from django import forms
from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from chat.agents import agent_of
from chat.base import Turn
from chat.forms import ChatForm
from chat.replies import Reply, buttons, postback
from core.forms import is_local_path
from core.languages import language_names


class LanguageForm(ChatForm):
    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES)

    def describe(self) -> str:
        return language_names()[self.cleaned_data["language"]]


class SwitchForm(forms.Form):
    """The language switch of a page outside the chat."""

    language = forms.ChoiceField(choices=lambda: settings.LANGUAGES)
    next = forms.CharField(required=False)
    conversation = forms.UUIDField(required=False)  # that the page is about

    def clean_next(self) -> str:
        address = self.cleaned_data["next"]
        return address if is_local_path(address) else reverse("chat:home")


def change_language(turn: Turn, code: str) -> None:
    """Earlier buttons and forms are spent, so that nobody agrees to words other than those on their screen."""
    conversation = turn.conversation
    is_new = code != conversation.language
    if is_new:
        turn.memory.languages_seen = sorted({*turn.memory.languages_seen, conversation.language})
        conversation.language = code
        translation.activate(code)  # for the rest of the turn
        turn.next_step()
    text = _("All right, we'll talk in %(language)s.") % {"language": language_names()[code]}
    turn.say(Reply(text).with_payload(language=code))
    if is_new and conversation.agent and not conversation.taken_by_id:
        agent_of(conversation).language_changed(turn)


def offer_language(turn: Turn, text: str) -> None:
    """Once for each language. It asks no question and comes before the answer, so "yes" is still about the step."""
    if text.isascii() or turn.conversation.taken_by_id:
        return
    names, script = language_names(), script_of(text)
    if script in (script_of(names[settings.LANGUAGE_CODE]), script_of(names.get(turn.conversation.language, ""))):
        return
    for code, name in names.items():
        if script_of(name) == script and code not in turn.memory.languages_seen:
            turn.memory.languages_seen = [*turn.memory.languages_seen, code]
            with translation.override(code):
                button = postback(_("Talk in %(language)s") % {"language": name}, "language", language=code)
                offer = _("We can also talk in %(language)s.") % {"language": name}
            turn.say(buttons(offer, button | {"lasting": True}))


def script_of(text: str) -> str:
    """That of most of its words, such as DEVANAGARI. A letter's Unicode name begins with its script."""
    scripts = Counter(unicodedata.name(word[0], "").partition(" ")[0] for word in text.split() if word[0].isalpha())
    return max(scripts, key=scripts.__getitem__, default="")
