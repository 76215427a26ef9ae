"""Answers about the company profile."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.models import Conversation
from chat.replies import Reply, buttons, link, postback
from chat.topics import topic
from onboarding.agents.profile.versions import approved_version
from onboarding.states import SHOWING_PROFILE


def may_be_about_a_profile(conversation: Conversation) -> bool:
    return conversation.agent in ("", "onboarding")


@topic("price")
def price(conversation: Conversation) -> str | None:
    return _("There is nothing to pay for a company profile.") if may_be_about_a_profile(conversation) else None


@topic("ways_to_pay")
@topic("refund")
@topic("invoice")
def nothing_is_paid(conversation: Conversation) -> str | None:
    return price(conversation) if conversation.agent else None


@topic("turnaround")
def turnaround(conversation: Conversation) -> str | None:
    if may_be_about_a_profile(conversation) and conversation.state not in SHOWING_PROFILE:
        return _("A company profile takes a few minutes: eight details, a little research, and your approval.")
    return None


@topic("documents_needed")
def documents_needed(conversation: Conversation) -> str | None:
    return _("A company profile needs no documents.") if may_be_about_a_profile(conversation) else None


@topic("must_i")
def must_i(conversation: Conversation) -> str | None:
    if conversation.agent != "onboarding":
        return None
    return _("You don't have to make a profile, and can cancel at any step. It is needed only to invite hires.")


@topic("data_safety")
def data_safety(conversation: Conversation) -> str | None:
    if conversation.agent == "onboarding" and settings.GEMINI_API_KEY:
        return _("Google's Gemini helps me read your messages here, and write the profile.")
    return None


@topic("who_sees")
def who_sees(conversation: Conversation) -> str | None:
    return profile_readers() if conversation.agent == "onboarding" else None


def profile_readers() -> str:
    return _(
        "A profile is not public: only you and our staff can open it. "
        "Your phone and email stay out of it unless you choose to show them."
    )


@topic("profile_use", gettext_lazy("What is the company profile for?"))
def profile_use(conversation: Conversation) -> str:
    use = _("A profile describes your company in nine sections, with a source for each claim, to download and send on.")
    return f"{use} {profile_readers()}"


@topic("profile_edit", gettext_lazy("Can I change or download the profile later?"))
def profile_edit(conversation: Conversation) -> Reply | str:
    text = _(
        "Yes. You can change a profile in its chat at any time, and download it as PDF, Markdown or JSON once approved."
    )
    choices = [postback(_("Edit a section"), "open_section")] if conversation.state in SHOWING_PROFILE else []
    if conversation.agent != "onboarding" or not choices:
        return text
    if version := approved_version(conversation):
        choices.append(link(_("View profile"), version.profile.get_absolute_url(), lasting=True))
    return buttons(text, *choices)
