"""What an agent gives the chat. An agent is an app that calls `register` when it is ready."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from chat.base import Turn
from chat.forms import ChatForm
from chat.machine import StateMachine
from chat.models import Conversation, Transition
from chat.offers import Offer
from chat.replies import Fact, Reply
from chat.understanding.loading import load_matcher
from chat.understanding.meanings import Meaning, Option


@dataclass(frozen=True)
class InWords:
    """How a typed message asks for an action."""

    examples: Collection[str] = ()  # labels. Those under `answer/` count only while its button is on offer.
    when: Callable[[Conversation], bool] = lambda conversation: True
    is_weighty: bool = False  # it skips a check, sends words on, approves, cancels, or touches money or consent
    words_field: str = ""  # for an open question: the form's field that takes the message itself
    # Where the message may mean it, the chat asks this and offers a button, by default with the action's label.
    question: Callable[[Conversation], StrOrPromise] = lambda conversation: ""
    button: StrOrPromise = ""


@dataclass(frozen=True)
class Action:
    """What a button or a form does. `handle(turn, form)` runs only in `states`, and only with a valid form."""

    label: StrOrPromise  # stands in the transcript as the person's message, unless they pressed a button
    handle: Callable[[Turn, Any], None]
    states: Collection[str] | None = None
    form: type[ChatForm] = ChatForm
    is_a_right: bool = False  # it takes effect even while staff have the conversation
    in_words: InWords | None = None
    is_lasting: bool = False  # its buttons are not spent along with their step


@dataclass(frozen=True)
class Step:
    """A line of the progress panel."""

    label: StrOrPromise
    states: Collection[str]


class Agent(ABC):
    """The methods that take a turn run with the conversation locked, so they must do nothing slow."""

    id: str  # the examples under `agent/<id>` ask for it
    name: StrOrPromise
    description: StrOrPromise
    capabilities: Sequence[StrOrPromise]
    machine: StateMachine
    steps: Sequence[Step]
    actions: Mapping[str, Action]
    hinted_by: Sequence[str] = ()  # the labels of opening messages for which it is offered, and not started
    streams: Sequence[str] = ()  # the names of the text that its jobs stream
    asks_for_phone = False  # if not, twelve digits that pass Aadhaar's checksum are masked even if they would ring
    icon = "chat"  # from static/icons.svg
    stylesheet = ""  # a static file for its documents and forms
    scripts: Sequence[str] = ()  # static modules for its forms

    @abstractmethod
    def start(self, turn: Turn) -> None:
        """Greets. The state is the machine's initial one; `turn.message` is what asked for this agent, if anything."""

    @abstractmethod
    def prompt(self, turn: Turn) -> Reply:
        """The current step's question or buttons. A turn ends with this unless it has offered something else."""

    @abstractmethod
    def status(self, conversation: Conversation) -> str:
        """Where the journey stands, in a plain sentence."""

    @abstractmethod
    def help(self, conversation: Conversation) -> str:
        """How to get through the current step."""

    @abstractmethod
    def cancel(self, turn: Turn) -> None:
        """Ends an unfinished journey. The person has confirmed, and `cancel_obstacle` found none."""

    @abstractmethod
    def restart(self, turn: Turn) -> None:
        """Begins an unfinished journey again. The person has confirmed, and `restart_obstacle` found none."""

    def offer(self) -> Offer:
        """For the home page."""
        return Offer()

    def prepare(self) -> None:
        """Loads what its parsers need, before any turn."""

    def mask(self, turn: Turn) -> None:
        """Hides what this agent must not store in `turn.message`, besides the identity numbers that the chat hides."""

    def options(self, conversation: Conversation) -> Sequence[Option]:
        """What a message may mean just now, besides its actions' `in_words`: a detail, or an action with data."""
        return []

    def read_plain(self, conversation: Conversation, text: str) -> list[Meaning]:
        """The meanings of a plain, valid answer that leaves no word unexplained. It never reaches the matcher."""
        return []

    def read_details(self, conversation: Conversation, text: str, answer: str | None) -> list[Meaning]:
        """What a looser message gives. `answer` is the part that the matcher took for a detail, if it could tell."""
        return []

    def take_details(self, turn: Turn, details: Sequence[Meaning]) -> None:
        """Stores the details that were read."""

    def consult(self, turn: Turn, meanings: Sequence[Meaning]) -> bool:
        """May leave the message to a job for a second opinion, with `wait_for`, and says whether it did."""
        return False

    def hint(self, conversation: Conversation) -> str:
        """How to answer this step, in a sentence, for someone who was not understood."""
        return ""

    def stop(self, turn: Turn) -> None:
        """Called when the person has stopped streamed text. An agent that streams moves on from here."""

    def language_changed(self, turn: Turn) -> None:
        """May say again, in the new language, what the person must have understood before this step."""

    def moved(self, turn: Turn, transition: Transition) -> None:
        """Called after each transition, in its transaction."""

    def cancel_obstacle(self, conversation: Conversation) -> str:
        """Why an unfinished journey cannot be cancelled just now, if so. The chat says this instead of asking."""
        return ""

    def restart_obstacle(self, conversation: Conversation) -> str:
        """Likewise for starting over."""
        return ""

    def cancel_warning(self, conversation: Conversation) -> str:
        """What cancelling would mean just now, if the person should know."""
        return ""

    def clean_details(self, details: dict[str, Any]) -> dict[str, Any]:
        """Validates and masks the details that an API client gives with a new conversation, as a ChatForm would."""
        raise ValidationError(_("This agent takes no details."))

    def facts(self, conversation: Conversation) -> Sequence[Fact]:
        """What is known so far, for the panel."""
        return []

    def title(self, conversation: Conversation) -> StrOrPromise:
        return self.name

    def stage(self, conversation: Conversation) -> StrOrPromise:
        """The state in two or three words."""
        return self.machine.states(conversation.state).label


agents: dict[str, Agent] = {}


def register(agent: Agent) -> None:
    agents[agent.id] = agent


def prepare_understanding() -> None:
    """Nothing is fitted or loaded inside a turn."""
    load_matcher()
    for agent in agents.values():
        agent.prepare()


def agent_of(conversation: Conversation) -> Agent:
    return agents[conversation.agent]
