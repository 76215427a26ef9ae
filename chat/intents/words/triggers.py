"""Words that surround a request for an agent. Each agent declares its own names."""

from enum import Enum, auto

from chat.intents.words.grammar import Grammar


class Cue(Enum):
    NAME = auto()
    ACTION = auto()
    SUBJECT = auto()
    HINT = auto()
    DESCRIPTION = auto()  # a company saying what it does, which may well be background checks


REQUESTS: dict[Enum, str] = {
    Grammar.REQUEST: "switch, switch|go|move|change [back|over] to, back to, start, begin, resume, continue, shuru",
    Grammar.FILLER: "get, done, first, run, new",
    Cue.DESCRIPTION: """
        forget, company|firm|agency does
        we [also] do|offer|provide|sell|run|perform|conduct|handle|specialise|specialize
        we are
        is called|named, [company] name is, my|our company is, i work|worked at|for|in, i|we run|own, already
    """,
}
