"""Words of agreement and refusal."""

from enum import Enum, auto

from chat.intents.words.grammar import Grammar


class Answer(Enum):
    YES = auto()
    GOOD = auto()  # a yes, unless it is a wish: "I want it correct"
    PROCEED = auto()
    NO = auto()
    BAD = auto()
    DOUBT = auto()


FAULTS = "mistake|mistakes|error|errors|issue|issues|problem|problems|complaints|objection|objections|concerns"
COMMENTS = "comment|comments|feedback|notes|remarks|suggestions|discrepancy|discrepancies|doubt|doubts"
CHANGES = "change|changes|edit|edits|correction|corrections|modifications|tweaks|revisions|alterations|additions"
EDIT = "change|edit|touch|tweak|modify|alter|add|remove|fix|correct|redo|improve|suggest"

ANSWERS: dict[Enum, str] = {
    Grammar.FILLER: """
        look, looks, looking, seem, seems, sound, sounds, sounds [just] like, reads
        i think, pretty, quite, totally, completely, entirely
        fully, through, gone, over, details [are], information [is], as [it] is
        from my|our side|end, at all, not bad, wow, this one, job, work, stuff
        [i] [have] read|checked|reviewed [it] [twice], lag, raha, lagta, laga, bahut, ekdum, bilkul
    """,
    Answer.YES: """
        yes, y, yeah, yea, yep, yup, ya, yah, yas, yse, aye, ok, sure, for sure, alright, exactly, absolutely, indeed
        definitely, certainly, of course, agree, agreed, why not, lgtm, works
        that will do [nicely], checks out, 👍, 👌, ✅, ✔, 💯
        no problem|problems|worries, should|will be fine, haan, ha, hanji, haanji, ji, zaroor, chalega, chalo
        theek|sahi|badhiya|accha hai, 10 10, 100
    """,
    Answer.GOOD: """
        right, correct, true, fine, good, great, perfect, perfectly, excellent, awesome, nice, cool, accurate, spot on
        all right|set|clear, in order, good enough, sahi, theek, accha, badhiya, mast
    """,
    Answer.PROCEED: f"""
        confirm, confirmed, ok go, go ahead, go for it, good to go, proceed
        do it, please do, let us go, aage badho|badhao|badha|badhiye
        no [more|further|other] {FAULTS}|{CHANGES} [needed|required|necessary|found], no need to|for|of [any] {CHANGES}
        do|did|can|could not have|need|want|see|find|spot [any] {FAULTS}|{CHANGES}, not single {FAULTS}
        do|would not [need|want|have] [to] {EDIT} anything|thing|word, no need to {EDIT} anything
        zero {FAULTS}|{CHANGES}, not one {FAULTS}, not [single] thing wrong
        no [more|further] {COMMENTS}, no {CHANGES} to make|suggest
        nothing [more|else] to {EDIT}, nothing to add|change or remove|change|fix, not thing to {EDIT}
        nothing needs changing|fixing, nothing needs to be changed|fixed|added, needs no editing|changes
        nothing [is|looks|seems] wrong|missing|off, do|did|can|could not see|find|spot anything wrong|missing
        do|did|can|could not see|find|have anything to {EDIT}
        can not fault|complain, nothing to complain about
        could not ask for more|better
        [koi|kuch] change|changes|badlav|dikkat|galti|problem|issue|galat|kami|badalna|sudhar nahi [chahiye|karna]
    """,
    Answer.NO: """
        nope, nah, naah, nay, negative, no way, no thanks, no thank you, yeah no, far from, not [even] close, 👎, ❌
        absolutely|definitely|certainly not, of course not
    """,
    Answer.BAD: f"wrong, incorrect, inaccurate, false, bad, {FAULTS}, galat, galti, dikkat",
    Answer.DOUBT: """
        no change|edit it|this|that, yeah right, i guess, not sure, not know, pata nahi
        doubt, almost, nearly, mostly, partly, some, so far, be, too, one
        let me, need|have to confirm, 🤔, 🙄, 😡
    """,
}
