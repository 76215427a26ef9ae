from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import TextChoices

from chat.models import Conversation, IllegalTransition, Transition


@dataclass(frozen=True)
class StateMachine:
    states: type[TextChoices]  # their labels are shown to people
    initial: str
    transitions: Mapping[str, Collection[str]]
    final: Collection[str]  # the journey is over, even if a change can reopen it

    def allows(self, source: str, target: str) -> bool:
        return target in self.transitions[source] if source else target == self.initial

    def move(self, conversation: Conversation, target: str, *, cause: str, actor: str) -> Transition:
        """The one place that sets a state. Steps reach it through `Turn.move`, which holds the lock."""
        source = conversation.state
        # The base manager has no guard against this write. The filter refuses a conversation that has moved on.
        unmoved = Conversation._base_manager.filter(pk=conversation.pk, state=source)
        if not self.allows(source, target) or not unmoved.update(state=target):
            raise IllegalTransition(f"{conversation.agent} cannot go from {source or 'the start'} to {target}.")
        conversation.state = str(target)
        return conversation.transitions.create(source=source, target=target, cause=cause, actor=actor)
