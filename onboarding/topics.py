"""Answers about the company profile."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.models import Conversation
from chat.replies import Reply, buttons, link, postback
from chat.topics import narrows, topic
from chat.understanding.text import words_of
from onboarding.agents.profile.edit_commands import named_sections
from onboarding.agents.profile.section_words import sections_named
from onboarding.agents.profile.versions import approved_version, current_version
from onboarding.details import DETAILS
from onboarding.drafts import Json, translated
from onboarding.sections import Section
from onboarding.states import SHOWING_PROFILE, State

# What people call each detail. Of two that a question names, it is about the earlier: "company name", "last name".
DETAIL_NAMES = {
    "phone_number": "phone number mobile whatsapp contact फ़ोन फोन नंबर मोबाइल",
    "email_id": "email mail gmail ईमेल",
    "company_website": "website site url वेबसाइट",
    "city": "city location shehar शहर",
    "country": "country desh देश",
    "company_name": "company companys कंपनी",
    "last_name": "last surname उपनाम सरनेम",
    "first_name": "name naam नाम",
}


def may_be_about_a_profile(conversation: Conversation) -> bool:
    return conversation.agent in ("", "onboarding")


def shows_profile(conversation: Conversation) -> bool:
    return conversation.agent == "onboarding" and conversation.state in SHOWING_PROFILE


@topic("price")
def price(conversation: Conversation) -> str | None:
    return _("There is nothing to pay for a company profile.") if may_be_about_a_profile(conversation) else None


@topic("ways_to_pay")
@topic("refund")
@topic("invoice")
def nothing_is_paid(conversation: Conversation) -> Reply | str | None:
    return price(conversation) if conversation.agent else None


@topic("turnaround")
def turnaround(conversation: Conversation) -> str | None:
    if shows_profile(conversation):
        return _("Your profile is written, and approving it takes effect at once.")
    if may_be_about_a_profile(conversation):
        return _("A company profile takes a few minutes: eight details, a little research, and your approval.")
    return None


@topic("documents_needed")
def documents_needed(conversation: Conversation) -> str | None:
    return _("A company profile needs no documents.") if may_be_about_a_profile(conversation) else None


@topic("must_i")
def must_i(conversation: Conversation) -> str | None:
    if conversation.agent != "onboarding":
        return None
    return _("You don't have to make a profile, and can cancel at any step. You can verify your hires without one.")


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
        "You can change any section in the chat once you see the profile, also after you approve it. "
        "An approved profile downloads as PDF, Markdown or JSON."
    )
    if not shows_profile(conversation):
        return text
    choices = [postback(_("Edit a section"), "open_section")]
    if version := approved_version(conversation):
        choices.append(link(_("View profile"), version.profile.get_absolute_url(), lasting=True))
    return buttons(text, *choices)


@topic("profile_sections", gettext_lazy("What goes in the company profile?"))
def profile_sections(conversation: Conversation) -> str:
    return _(
        "A profile has nine sections: %s. Positioning is who you serve and what sets you apart, and online presence "
        "is your website and social pages. A section can stay Unknown."
    ) % ", ".join(map(str, Section.labels))


@topic("profile_approval", gettext_lazy("What happens when I approve a company profile?"))
def profile_approval(conversation: Conversation) -> str:
    return _(
        "Approving a profile saves it and lets you download it. It costs nothing and makes nothing public. "
        "You can take your time, and can still change it afterwards."
    )


@topic("profile_sources", gettext_lazy("Where does the company profile come from?"))
def profile_sources(conversation: Conversation) -> str:
    return _(
        "Each section of a profile lists where it came from: a page that you can open, or what you told me. "
        "With no source, it says Unknown."
    )


@narrows("profile_sources")
def sources_of_a_section(conversation: Conversation, question: str) -> str | None:
    if not (shows_profile(conversation) and (named := named_sections(question) or sections_named(question))):
        return None
    sections = translated(current_version(conversation).sections)
    return " ".join(_sources_of(sections[number - 1]) for number in named)


def _sources_of(section: Json) -> str:
    if not section["sources"]:
        return _("%s has no source, so it says Unknown. You can add to it.") % section["title"]
    sources = ", ".join(source["label"] for source in section["sources"])
    return _("%(section)s comes from: %(sources)s.") % {"section": section["title"], "sources": sources}


@topic("why_detail", gettext_lazy("Why do you need that detail?"))
def why_details(conversation: Conversation) -> str | None:
    if not may_be_about_a_profile(conversation):
        return None
    return "\n".join([_("For a company profile:"), *map(_reason_for, DETAILS)])


@narrows("why_detail")
def why_this_detail(conversation: Conversation, question: str) -> str | None:
    if conversation.agent != "onboarding":
        return None
    words = set(words_of(question))
    name = next((name for name, names in DETAIL_NAMES.items() if words & set(names.split())), conversation.asking)
    if question and name in DETAILS:
        return _reason_for(name)
    if question and conversation.state == State.INTERVIEWING:
        return _("Your answers become your profile, and you can skip any of them.")
    return None


def _reason_for(name: str) -> str:
    return f"{DETAILS[name].label}: {DETAILS[name].reason}"
