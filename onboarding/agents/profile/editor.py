"""The section editor, where a person makes any change by hand."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from chat.replies import form, postback, quick_replies
from chat.turns import Turn
from onboarding.agents.profile import merging, versions
from onboarding.agents.profile.edit_commands import likely_section
from onboarding.labels import translate_claim
from onboarding.sections import Claim, Section


def offer_editor(turn: Turn, section: Section | None) -> None:
    leave = postback(_("Leave it as it is"), "leave_editor")
    if section:
        number = versions.current_version(turn.conversation).number
        text = _("Here is %s to edit.") % section.label
        turn.offer(form(text, "section", leave, section=section.value, version=number))
    else:
        choices = [postback(each.label, "open_section", section=each.value) for each in Section]
        turn.offer(quick_replies(_("Which section would you like to edit?"), *choices, leave))


def offer_editor_for(turn: Turn, request: str) -> None:
    turn.acknowledge(_("I couldn't make that change myself, but you can."))
    offer_editor(turn, likely_section(request, versions.current_version(turn.conversation).draft))


def replace_section(turn: Turn, section: Section, lines: list[str]) -> None:
    """A line that is unchanged keeps its source, even if the language has changed since the editor was opened."""
    draft = versions.current_version(turn.conversation).draft
    existing: dict[str, Claim] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            existing |= {" ".join(translate_claim(claim.text).split()): claim for claim in draft[section]}
    versions.revise(turn, draft | {section: [existing.get(line) or merging.own_claim(line) for line in lines]})
