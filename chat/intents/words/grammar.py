"""The small words that give a message its shape."""

from enum import Enum, auto


class Grammar(Enum):
    UNKNOWN = auto()
    FILLER = auto()  # adds nothing
    ASIDE = auto()  # adds nothing, and may come before a question's first word
    BREAK = auto()
    BUT = auto()
    IF = auto()
    NO = auto()
    NOT = auto()
    NAHI = auto()
    WH = auto()  # makes a question when it comes first
    AUXILIARY = auto()  # likewise
    ASKING = auto()  # makes a question wherever it stands
    QUESTION_MARK = auto()
    REQUEST = auto()
    ABOUT = auto()  # what follows only gives the topic or the reason
    LATER = auto()


PUNCTUATION = dict.fromkeys(",.;:!\n।", Grammar.BREAK) | {"?": Grammar.QUESTION_MARK}

GRAMMAR: dict[Enum, str] = {
    Grammar.FILLER: """
        i, me, my, mine, myself, we, us, our, you, your, it, this, that, these, those, there, here, all, everything
        am, be, been, to, of, on, in, at, with, from, by, as, up, any, some, now, right now|away, do, have, very, really
        above [is], same, whole, entire, thing, things, one, too, much, asap, immediately, today, for me|us, do it
        it|this|that|there|here|everything|all is, we|you|these|they are, you can|may
        mujhe, hume, humein, hai, ho, hoon, hu, ye, wo, isko, isme, ise, iska, is ko, mera
        meri, mere, apna, apni, hamara, hamari, humara
        main, mai, mein, hum, aap, ka, ki, ke, ko, se, toh, bhi, hi hai, sab, kuch, abhi, ab, na, kar, de, dijiye
    """,
    Grammar.ASIDE: """
        hi, hello, hey, hmm, hm, um, oh, ah, well, actually, sorry, also, then, ok, thanks, thank you, cheers, btw
        thanks lot|ton|bunch|million, many thanks, sir, madam, maam, dear, bro, buddy, mate
        bhai, yaar, ji, arre, are yaar, namaste, shukriya
        dhanyavad, lol, ugh, honestly, quick question, one question|thing, on second thought|thoughts
    """,
    Grammar.BREAK: "and, so, please, just, because, since, aur, bas, instead",
    Grammar.ABOUT: "for, about, regarding, ke liye",
    Grammar.BUT: "but, however, though, although, except, apart|aside from, other than, otherwise, lekin, magar, baaki",
    Grammar.IF: """
        if, unless, once, after, before, until, till, provided, assuming, as long|soon as, in case, suppose, agar
        warna, or, or else
    """,
    Grammar.NO: "no",
    Grammar.NOT: """
        not, not please|just, never, nothing, none, neither, nor, without, hardly, no need, no longer, rather than
        instead of, no way, skip
    """,
    Grammar.NAHI: "nahi, mat, not needed|required|necessary",
    Grammar.WH: "what, why, how, when, where, who, whom, whose, which",
    Grammar.AUXILIARY: """
        is, are, was, does, did, has, will, would, can, could, should, shall, may, have i|we|you
    """,
    Grammar.ASKING: """
        kya, kaise, kyun, kab, kahan, kaun, kaunsa, kitna, kitne, kitni, kisko, kisne, batao, bataiye, bata do
        is it|this|there, am i, are you|we|there, do|did i|we|you|they, does|did|has|will it|this, will i|you|they|my
        can|could|should|shall|may i, should|shall we, do i|we need|want, what is|are|does|do|happens|about|if|next
        tell|show me, explain, wondering, curious, whether, let me know, [i] want|need to know, [i] would like to know
        may|can i know|ask
    """,
    Grammar.REQUEST: """
        i|we [really|also|still] want|need, i|we would like|prefer|rather, want, need, would like, [i] wish to
        would|do you mind, [i|we] [am|are] looking|here|trying|hoping for|to
        can|could|would you, can|could we, let me|us
        can|could|may i get|have|do|switch, get|give|take me, kya aap
        is it possible to, chahiye, karo, kar do|dijiye|dena, kijiye, karna, karni, karwana, karao, karwao, karwa do
    """,
    Grammar.LATER: """
        later, afterwards, afterward, tomorrow, tonight, yet, in future, next week|time, baad, kal, maybe, perhaps
        might, probably, shayad, wait, hold on, hang on, ruko, for while|moment|minute|second|sec|bit|now
        not sure, not [right] now, abhi nahi
    """,
}
