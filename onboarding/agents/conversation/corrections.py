"""Once the details are confirmed, only an explicit correction changes them."""

import re

from django.utils.translation import gettext as _

from chat.replies import form
from chat.turns import Turn
from onboarding.agents.conversation.collecting import describe_update, set_details
from onboarding.agents.input_parser import read_locally
from onboarding.agents.profile import edit_commands, versions
from onboarding.details import DETAILS
from onboarding.states import SHOWING_PROFILE, State

OWN_DETAILS = {name for name, detail in DETAILS.items() if detail.is_personal}

_WRONG_COMPANY = re.compile(
    r"\b(?:(?:not|isn['’]?t) (?:my|our) (?:company|business|firm|website|site)(?!['’]s)"
    r"|(?:that|this|it)(?:['’]?s not| is not| isn['’]?t) us"
    r"|(?:wrong|different) (?:company|business|firm)|(?:meri|hamari) company nahi\w*)\b"
    r"(?! (?:name|phone|email|address))",
    re.I,
)
_FIGURE_OF_SPEECH = re.compile(r"different|.* our business", re.I)
_POINTING = re.compile(r"\b(?:thats?|this|its?|you)\b", re.I)
_WE = re.compile(r"\b(?:we|our)\b", re.I)
_MY = re.compile(r"\b(?:my|mera|meri)\b", re.I)


def find_wrong_company(state: str, text: str) -> re.Match[str] | None:
    """Matches a statement that the research is about the wrong company."""
    wrong = _WRONG_COMPANY.search(text)
    if not wrong or edit_commands.adds_or_removes(text):  # "remove Acme Toys, that's a different company"
        return None
    if state == State.INTERVIEWING:  # "we are a different business" and "ads are not our business" are answers
        before = text[: wrong.start()]
        if _WE.search(before) or (_FIGURE_OF_SPEECH.match(wrong[0]) and not _POINTING.search(before)):
            return None
    return wrong


def handle_correction(turn: Turn, text: str) -> bool:
    """False if the text corrects no detail."""
    conversation = turn.conversation
    if wrong := find_wrong_company(conversation.state, text):
        told = read_locally(text[wrong.end() :].lstrip(" ,.!"), conversation.details, None).details
        set_details(conversation, {name: value for name, value in told.items() if name not in OWN_DETAILS})
        correct_company(turn)
        return True

    reading = read_locally(text, conversation.details, None, confirmed=True)
    changes = {name: value for name, value in reading.details.items() if conversation.details.get(name) != value}
    is_showing_profile = conversation.state in SHOWING_PROFILE
    if is_showing_profile and not _MY.search(text) and OWN_DETAILS & (changes.keys() | reading.problems.keys()):
        return False  # "the phone" may well be the company's, as the profile gives it
    for advice in reading.problems.values():
        turn.acknowledge(advice)
    if not changes:
        return bool(reading.problems)

    set_details(conversation, changes)
    update = describe_update(conversation.details, changes)
    if "company_website" in changes or ("company_name" in changes and not is_showing_profile):
        turn.move(State.CONFIRMING, "company corrected")
    elif is_showing_profile and not versions.revise(turn, versions.current_version(conversation).draft):
        return True
    turn.acknowledge(update)
    return True


def correct_company(turn: Turn) -> None:
    turn.move(State.CONFIRMING, "wrong company")
    turn.offer(form(_("Sorry about that. Correct the name, website or city, and I'll research it again."), "details"))
