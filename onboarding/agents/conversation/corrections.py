"""Once the details are confirmed, only an explicit correction changes them."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from chat.models import Conversation
from chat.replies import form, postback, quick_replies
from chat.turns import Turn
from chat.understanding.meanings import Meaning
from onboarding.agents import input_parser
from onboarding.agents.conversation import collecting
from onboarding.agents.profile import versions
from onboarding.details import DETAILS, clean_detail
from onboarding.memory import OnboardingMemory
from onboarding.parsing import Reading, parse_details
from onboarding.sections import Section
from onboarding.states import SHOWING_PROFILE, State


def read_plain(conversation: Conversation, text: str) -> list[Meaning]:
    """The detail that was asked for again, or a site's address on its own, unless that may name a customer."""
    if conversation.asking:
        return input_parser.read_plain(conversation, text)
    is_interviewing, questions = conversation.state == State.INTERVIEWING, OnboardingMemory(conversation).questions
    is_about_site = conversation.state == State.RESEARCHING or (is_interviewing and questions[0] != Section.CUSTOMERS)
    return _website_in(text) if is_about_site and len(text.split()) == 1 else []


def read_correction(conversation: Conversation, text: str, answer: str | None) -> list[Meaning]:
    """Names and places fill what people say about a company, so only a correction is read."""
    if conversation.asking:
        return input_parser.read_details(conversation, text, answer)
    explicit = input_parser.as_meanings(parse_details(text, conversation.details, None, confirmed=True))
    if explicit and (answer or conversation.state not in SHOWING_PROFILE):  # there, "the phone" may be the profile's
        return explicit
    return (input_parser.read_details(conversation, answer, answer) or _website_in(answer)) if answer else []


def _website_in(text: str) -> list[Meaning]:
    for word in reversed(text.split()):
        if "." in (address := word.strip(".,!?()")) and "@" not in address:
            with suppress(ValidationError):
                return input_parser.as_meanings(Reading({"company_website": clean_detail("company_website", address)}))
    return []


def take_correction(turn: Turn, details: Sequence[Meaning]) -> None:
    conversation, reading = turn.conversation, input_parser.reading_of(details)
    if doubtful := [*reading.problems, *(detail.name for detail in details if detail.is_guess)]:
        for advice in reading.problems.values():
            turn.acknowledge(advice)
        collecting.change_detail(turn, doubtful[0])
        return
    before = dict(conversation.details)
    changes = {name: value for name, value in reading.details.items() if before.get(name) != value}
    collecting.set_details(conversation, changes)
    if reading.no_last_name:
        OnboardingMemory(conversation).no_last_name = True
        conversation.details.pop("last_name", None)
    if conversation.details == before:
        turn.acknowledge(_("That is what I have already."))
        return

    update = collecting.describe_update(conversation.details, changes) if changes else _("I've removed your last name.")
    is_showing_profile = conversation.state in SHOWING_PROFILE
    is_other_site = before.get("company_website") != conversation.details.get("company_website")
    if is_other_site or ("company_name" in changes and not is_showing_profile):
        turn.move(State.CONFIRMING, "company corrected")
    elif is_showing_profile and not versions.revise(turn, versions.current_version(conversation).draft):
        return
    turn.acknowledge(update)


def offer_details(turn: Turn) -> None:
    choices = [postback(detail.label, "change_detail", detail=name) for name, detail in DETAILS.items()]
    leave = postback(_("Leave it as it is"), "leave_editor")
    turn.offer(quick_replies(_("Which detail would you like to change?"), *choices, leave))


def correct_company(turn: Turn) -> None:
    turn.move(State.CONFIRMING, "wrong company")
    turn.offer(form(_("Sorry about that. Correct the name, website or city, and I'll research it again."), "details"))
