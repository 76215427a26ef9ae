"""What a message may mean once the details are confirmed, where that depends on the step or carries data."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from chat.memory import ChatMemory
from chat.models import Conversation
from chat.understanding.meanings import Command, Kind, Meaning, Option
from onboarding.agents.conversation import collecting
from onboarding.agents.profile.versions import current_version
from onboarding.states import SHOWING_PROFILE, State


def later_options(conversation: Conversation) -> Iterator[Option]:
    state = conversation.state
    offered = set(ChatMemory(conversation).offered)
    if conversation.asking:
        yield from collecting.detail_options(conversation)
    else:
        yield from collecting.change_options()
        yield Option(Meaning(Kind.DETAIL), ["profile/correction", "profile/website"])

    retry = "draft_again" if state == State.DRAFTING else "research_again"
    has_stopped = retry in offered and state in (State.RESEARCHING, State.DRAFTING)
    yield Option(Meaning(Kind.ACTION, retry), ["retry", "answer/go_on"] if has_stopped else ["retry"])

    if state in SHOWING_PROFILE:
        yield from _review_options(conversation, offered)
    else:
        yield Option(Meaning(Kind.ACTION, "change", {"text": "undo"}, label=_("Undo")), ["profile/undo"])
    if state not in (State.REVIEWING, State.INTERVIEWING):  # there is nothing to approve, and the status says why
        yield Option(Meaning(Kind.COMMAND, Command.STATUS), ["profile/approve", "command/status"])


def _review_options(conversation: Conversation, offered: set[str]) -> Iterator[Option]:
    version = {"version": current_version(conversation).number}
    if conversation.state == State.REVIEWING and (examples := _ways_to_approve(offered)):
        yield Option(Meaning(Kind.ACTION, "approve", version), examples, is_weighty=True)
    yield Option(Meaning(Kind.ACTION, "undo", version), ["profile/undo"])
    show = Meaning(Kind.ACTION, "own_contact", {"shown": True}, label=_("Show my phone and email"))
    hide = Meaning(Kind.ACTION, "own_contact", {"shown": False}, label=_("Hide my phone and email"))
    yield Option(show, ["profile/show_contact"], is_weighty=True)
    yield Option(hide, ["profile/hide_contact"])


def _ways_to_approve(offered: set[str]) -> list[str]:
    """A bare yes answers only "how does it look?", and praise is no answer to "are you sure you want to cancel?"."""
    praise = ["profile/approve", "answer/all_correct"]
    if "keep_going" in offered:
        return praise if "approve" in offered else ["profile/approve"]
    return [*praise, "answer/yes"] if "approve" in offered else praise
