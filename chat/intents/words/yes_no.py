"""Words of agreement and refusal."""

from enum import Enum, auto

from chat.intents.words.grammar import Grammar


class Answer(Enum):
    YES = auto()
    NO = auto()
    FAULT = auto()  # a no when stated, and a yes when denied: "wrong", "nothing wrong"
    CHANGE = auto()  # a yes when denied: "no changes"
    DOUBT = auto()


ANSWERS: dict[Enum, str] = {
    Grammar.FILLER: """
        look, looks, looking, seem, seems, sound, sounds, reads, i think|see|can see, see, find, found, spot, anything
        pretty, quite, totally, completely, entirely, fully, enough, details, information, else, more, further, for
        needed, required, need, needs, as [it] is, from my side|end, at all, lag, raha, lagta, laga, bahut, ekdum, koi
        zaroorat, jarurat, really, i have [read|checked|reviewed], i read|checked|reviewed, wow, job, work, stuff
    """,
    Answer.YES: """
        yes, y, yeah, yea, yep, yup, ya, yah, yas, yse, aye, ok, sure, alright, all right|set|clear, right, correct, true
        fine, good, great, perfect, perfectly, excellent, awesome, nice, cool, accurate, exactly, absolutely, definitely
        certainly, indeed, of course, confirm, confirmed, agree, agreed, go ahead|on, go for it, good to go, proceed
        continue, carry on, do it, please do, let us go, spot on, lgtm, works, that will do, checks out, in order
        no problem|problems|worries, 👍, 👌, ✅, ✔, 💯, 100
        haan, ha, hanji, haanji, sahi, theek, accha, badhiya, mast, zaroor, chalega, chalo, aage badho|badhao
    """,
    Answer.NO: "nope, nah, naah, nay, negative, no way, no thanks, no thank you, 👎, ❌",
    Answer.FAULT: """
        wrong, incorrect, inaccurate, false, bad, mistake, mistakes, error, errors, issue, issues, problem, problems
        complaints, objection, objections, galat, galti, dikkat
    """,
    Answer.CHANGE: "change, changes, edit, edits, correction, corrections, fix, add, badlav",
    Answer.DOUBT: "yeah right, i guess, not sure, not know, pata nahi, almost, nearly, mostly, partly, so far, 🤔, 🙄, 😡",
}
