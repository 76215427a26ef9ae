"""Once the details are confirmed, only an explicit correction changes them."""

import re

from django.utils.translation import gettext as _

from chat.replies import form
from chat.turns import Turn
from onboarding.agents.conversation.collecting import describe_update, set_details
from onboarding.agents.profile import versions
from onboarding.parsing import parse_details
from onboarding.states import SHOWING_PROFILE, State

OWN_DETAILS = {"first_name", "last_name", "phone_number", "email_id"}

_WRONG_COMPANY = re.compile(
    r"\b(?:(?:not|isn['’]?t) (?:my|our) (?:company|business|firm|website|site)(?!['’]s)"
    r"|(?:that|this|it)(?:['’]?s not| is not| isn['’]?t) us"
    r"|(?:wrong|different) (?:company|business|firm)|(?:meri|hamari) company nahi\w*)\b"
    r"(?! (?:name|phone|email|address))",
    re.I,
)
_WE = re.compile(r"\b(?:we|our)\b", re.I)
_MY = re.compile(r"\b(?:my|mera|meri)\b", re.I)


def says_wrong_company(text: str) -> bool:
    return bool(_WRONG_COMPANY.search(text))


def take_correction(turn: Turn, text: str) -> bool:
    """False if the text corrects no detail."""
    conversation = turn.conversation
    wrong = _WRONG_COMPANY.search(text)
    # In the interview, "we are a different business" says what sets them apart.
    if wrong and not (conversation.state == State.INTERVIEWING and _WE.search(text[: wrong.start()])):
        told = parse_details(text[wrong.end() :].lstrip(" ,.!"), conversation.details, None).details
        set_details(conversation, {name: value for name, value in told.items() if name not in OWN_DETAILS})
        correct_company(turn)
        return True

    reading = parse_details(text, conversation.details, None, confirmed=True)
    news = {name: value for name, value in reading.details.items() if conversation.details.get(name) != value}
    is_showing_profile = conversation.state in SHOWING_PROFILE
    if is_showing_profile and not _MY.search(text) and OWN_DETAILS & (news.keys() | reading.problems.keys()):
        return False  # "the phone" may well be the company's, as the profile gives it
    for advice in reading.problems.values():
        turn.acknowledge(advice)
    if not news:
        return bool(reading.problems)

    set_details(conversation, news)
    update = describe_update(conversation.details, news)
    if "company_website" in news or ("company_name" in news and not is_showing_profile):
        turn.move(State.CONFIRMING, "company corrected")
    elif is_showing_profile:
        versions.revise(turn, versions.current_version(conversation).draft)
    turn.acknowledge(update)
    return True


def correct_company(turn: Turn) -> None:
    turn.move(State.CONFIRMING, "wrong company")
    turn.offer(form(_("Sorry about that. Correct the name, website or city, and I'll research it again."), "details"))
