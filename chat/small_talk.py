"""Replies to messages that ask for nothing. The step is then offered again."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.agents import agents
from chat.base import Turn
from chat.replies import buttons, person_button

REPLIES = {
    "greeting": gettext_lazy("Hello!"),
    "thanks": gettext_lazy("You're welcome."),
    "goodbye": gettext_lazy("Goodbye! All that you have sent is saved, and this page will be as you left it."),
    "wait": gettext_lazy("Take your time."),
    "later": gettext_lazy("That's fine. All that you have sent is saved, so come back to this page when you're ready."),
    "remark": gettext_lazy("Whenever you're ready, we can carry on."),
    "ruled_out": gettext_lazy("All right, nothing has changed."),
}


def answer_small_talk(turn: Turn, name: str) -> None:
    if name == "annoyed":
        sorry = _("I'm sorry about that. Someone from our team can step in, if you like.")
        turn.say(buttons(sorry, person_button()))
    else:  # a yes or no to no question needs to be told what does answer it
        turn.acknowledge(str(REPLIES.get(name, "")) or hint(turn) or _("All right."))


def apologise(turn: Turn) -> str:
    return " ".join(filter(None, [_("Sorry, that is something I don't understand or can't answer."), hint(turn)]))


def hint(turn: Turn) -> str:
    agent = agents.get(turn.conversation.agent)
    return agent.hint(turn.conversation) if agent else ""
