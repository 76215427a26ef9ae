"""Replies to questions and small talk. The turn then repeats its own question."""

import re

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.intents import read_yes_no
from chat.models import Conversation
from chat.turns import Turn
from chat.waiting import answer_pending, wait_for
from core.models import Job
from onboarding import drafts
from onboarding.agents.profile.edit_commands import adds_or_removes, named_sections
from onboarding.agents.profile.versions import current_version
from onboarding.details import DETAILS
from onboarding.gemini import calls
from onboarding.parsing.contacts import is_platform
from onboarding.parsing.cues import mentioned_detail
from onboarding.states import SHOWING_PROFILE, TAKING_DETAILS, State

MAX_WORDS = 70  # with the question that follows, a reply stays under a hundred

_QUESTION = re.compile(
    r"\?\s*$|^(?:why|how (?:do|does|long|much|is)|(?:what|who|where) (?:is|are|do|did|will))\b", re.I
)
_FORM = re.compile(
    r"\b(?:form|change|edit|fix|wrong|incorrect|mistake|typo|undo|go back|gh?alat|galti|badal\w*)\b", re.I
)
_WHY = re.compile(
    r"\b(?:why|what for|kyu|kyun|kyon|necessary|required|have to|skip|rather not|(?:don'?t|not) (?:want|have)|later)\b",
    re.I,
)
_PRIVACY = re.compile(
    r"\b(?:privacy|private|public|safe|secure|shared?|sell (?:my|our|it|this|them)|spam|data|who (?:can|will) see)\b",
    re.I,
)
_TIME = re.compile(r"\bhow (?:long|many|much (?:time|longer|more))\b", re.I)
_COST = re.compile(r"\b(?:cost|free|pay|price|charge)\b", re.I)
_LATER = re.compile(r"\b(?:later|afterwards|after (?:i )?approv\w+|download|pdf)\b", re.I)
_PURPOSE = re.compile(r"\b(?:what(?: is|'s) this|who are you|what (?:do|can) you do)\b", re.I)
_GREETING = re.compile(r"(?:hi|hello|hey|namaste|good (?:morning|afternoon|evening))\b", re.I)
_THANKS = re.compile(r"(?:thanks|thank you|ok|okay|great|cool)\b", re.I)
_SMALL_TALK = re.compile(
    r"(?:(?:hi|hello|hey|namaste|there|thanks|thank you|h+m+|u+m+|wait|sorry|oops|hold on|let me (?:check|see)|ruko"
    r"|(?:just )?(?:a|one|ek|1) (?:sec|second|min|minute|moment))\b\W*)+",
    re.I,
)
_SEVERAL = re.compile(r"^\S+(?: \S+)? (?:and|or|aur|/|&) \S+(?: \S+)?$", re.I)
_ADDRESS = re.compile(r"://|www\.|@")


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def is_sentence(text: str) -> bool:
    return len(text.split()) > 3


def is_small_talk(text: str) -> bool:
    return bool(_SMALL_TALK.fullmatch(text))


def asks_why_needed(text: str) -> bool:
    return is_question(text) and text.casefold().startswith("why do") and mentioned_detail(text) in DETAILS


def lists_several(text: str) -> bool:
    return bool(_SEVERAL.search(text)) and not is_question(text)


def wants_form(text: str) -> bool:
    """Asks for the form, or for a change without saying what to."""
    return bool(_FORM.search(text))


def answer_question(turn: Turn, text: str) -> None:
    if (is_question(text) or is_sentence(text)) and calls.is_configured() and turn.may_wait:
        wait_for(turn, "onboarding.word_an_answer")
    else:
        turn.acknowledge(standard_answer(turn.conversation, text))


def standard_answer(conversation: Conversation, text: str) -> str:
    asked = conversation.asking
    if conversation.state in TAKING_DETAILS and adds_or_removes(text) and not mentioned_detail(text):
        return _("Tell me that again once you see the profile, and we'll change it.")
    if _PRIVACY.search(text):
        return _privacy()
    if _TIME.search(text):
        return _("It takes about two minutes: eight details, a little research, and a profile for you to approve.")
    if _LATER.search(text) and (is_question(text) or not asked):
        return _("Once you approve the profile you can download it, and you can still change it at any time.")
    if conversation.state in SHOWING_PROFILE and is_question(text):
        return _explain_sources(conversation, text)
    if _PURPOSE.search(text):
        return _("I'm an automated assistant. I research your company and write a profile for you to approve.")
    if _COST.search(text):
        return _("There is nothing to pay for your company's profile.")
    agreed = read_yes_no(text)
    if (_WHY.search(text) or agreed is False) and (detail := mentioned_detail(text) or asked) in DETAILS:
        refusal = _("%s If there is none, just say so.") if DETAILS[detail].skip_button else _("I do need this one. %s")
        return str(DETAILS[detail].reason) if is_question(text) else refusal % DETAILS[detail].reason
    if _WHY.search(text) and conversation.state == State.INTERVIEWING:
        return _("Your answers become your profile, and you can skip any of them.")
    if _GREETING.match(text):
        return _("Hello!")
    if is_question(text):
        return _("I can't answer that one, but type help to see how to reach a person.")
    if asked and (agreed or is_small_talk(text)):
        return _("Take your time.")
    if asked == "company_website" and any(is_platform(word) for word in text.split() if "." in word):
        return _("I can read only a website of the company's own, not a page on another site. If it has none, say so.")
    if asked:
        return _("Sorry, I didn't catch that. Try something like %s, or type form.") % DETAILS[asked].example
    return _("Happy to help.") if _THANKS.match(text) else _("I haven't changed anything.")


def _privacy() -> str:
    answer = _(
        "Only you and our staff can see this chat and your profile. "
        "Your phone and email stay out of the profile unless you choose to show them."
    )
    if calls.is_configured():
        return answer + " " + _("Google's Gemini helps me read your messages and write the profile.")
    return answer


def _explain_sources(conversation: Conversation, text: str) -> str:
    named = named_sections(text)
    if len(named) != 1:
        return _("Each section lists where it came from: a page that you can open, or what you told me.")
    section = current_version(conversation).sections[named[0] - 1]
    if not section["sources"]:
        return _("I found no source for %s, so it says Unknown. You can add to it.") % section["title"]
    sources = ", ".join(source["label"] for source in section["sources"])
    return _("%(section)s comes from: %(sources)s.") % {"section": section["title"], "sources": sources}


def answer_with_gemini(job: Job, seq: int) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    text = conversation.messages.get(seq=seq).text
    material = {
        "message": text,
        "first_name": conversation.details.get("first_name"),
        "step": agents[conversation.agent].status(conversation),
        "asked_for": conversation.asking,
        "reasons": {name: str(detail.reason) for name, detail in DETAILS.items()},
        "privacy": _privacy(),
    }
    if conversation.state in SHOWING_PROFILE:
        material["profile"] = drafts.as_text(current_version(conversation).sections)
    try:
        words = calls.ask(job, calls.Purpose.ASIDE, material, lambda gemini, prompt: gemini.text(prompt)).text.split()
    except calls.NoAnswer:
        words = []
    answer = " ".join(words)
    if not 0 < len(words) <= MAX_WORDS or _ADDRESS.search(answer):
        answer = standard_answer(conversation, text)
    answer_pending(job, seq, lambda turn, text: turn.acknowledge(answer))
