"""What a message would be taken for. The turn is never stored, and no handler runs."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.models import Conversation, Message, Role
from chat.options import current_step
from chat.turns import PERSON, AgentTurn
from chat.understanding.loading import current_matcher
from chat.understanding.meanings import Kind, Meaning
from chat.understanding.understand import understand

RECENT = 50  # conversations in each state, among which to find its different questions
MOST_CHANCES, LEAST_CHANCE = 5, 0.005


@dataclass(frozen=True)
class Trial:
    meanings: list[Meaning]
    chances: list[tuple[str, float]]  # percentages, the likeliest first


def conversations_at_steps() -> dict[str, tuple[str, Conversation]]:
    """What a step accepts depends on a journey's records, so the latest conversation at each stands for it."""
    steps = {"": (_("Before a journey is chosen"), Conversation())}
    for name, agent in agents.items():
        for state, label in agent.machine.states.choices:
            at_state = Conversation.objects.filter(agent=name, state=state, erasure=None, taken_by=None)
            for each in at_state.order_by("-created_at")[:RECENT]:
                title = " · ".join(filter(None, [str(agent.name), str(label), each.asking.replace("_", " ")]))
                steps.setdefault(f"{name}:{state}:{each.asking}", (title, each))
    return steps


def try_message(text: str, conversation: Conversation) -> Trial:
    turn = AgentTurn(conversation, PERSON)
    turn.message = Message(role=Role.USER, text=text, reply_to=conversation.last_seq)
    step, matcher = current_step(turn), current_matcher()
    options = step.options()
    by_label = matcher.chances(matcher.margins(text), {label for option in options for label in option.examples})
    chances: dict[str, float] = {}
    for option in options:
        name = str(option.meaning)
        chances[name] = chances.get(name, 0) + sum(by_label.get(label, 0) for label in option.examples)
    chances[Kind.UNKNOWN] = 1 - sum(chances.values())
    likeliest = sorted(chances.items(), key=lambda each: -each[1])[:MOST_CHANCES]
    return Trial(understand(text, step), [(name, 100 * chance) for name, chance in likeliest if chance >= LEAST_CHANCE])
