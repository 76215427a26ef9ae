"""What people say about a profile under review, in the notation of `chat.intents.vocabulary`."""

from enum import Enum, auto

from chat.intents.words.grammar import Grammar
from chat.intents.words.yes_no import ANSWERS, Answer


class Cue(Enum):
    REJECT = auto()
    EDIT = auto()
    PART = auto()
    STYLE = auto()
    FACT = auto()
    MAY_I = auto()
    AT_FIRST = auto()


_ADDED_ANSWERS: dict[Enum, str] = {
    Grammar.FILLER: """
        profile|draft|version [is], write up, company, business
        describe|describes|captures|captured|sums|represents|reflects, you got|did, ahead
        better than what i would|could [have] [written]
        as far as i can see|tell, says, said, hereby, anyway, to be honest, kindly do needful
        what i|we expected|do, what i|we was|had looking|hoping|in for|mind, who we are, mark, we can
        every, both, else, see, as it stands|is, in every way|respect, rahega, likha, bana, lot, really
        it|checked|read too, this|that is one, on second reading
        overall, thanks for this|that|help, thanks for your help|work, well
    """,
    Grammar.BREAK: "and is|are",
    Answer.GOOD: """
        nice one, on board, covered, complete, will work, as it should be, much better
        acceptable, final, done, well done|written, happy, satisfied, pleased, brilliant, fantastic, wonderful, amazing
        superb, super, lovely, beautiful, impressive, solid, flawless, neat, ready, pasand [aaya], zabardast, shandaar
        splendid, terrific, marvellous, fabulous, fab, outstanding, stellar, top notch, bang on, first class, precise
        factual, faultless, thorough, legit, up to date, matches, check out, tallies
        beautifully [put], jhakaas, barabar
    """,
    Answer.YES: """
        love, loved, like|liked it|this, loves|likes it, agrees, okayed, affirmative, nailed it, thumbs up
        that is us, we are good|done|set|happy|fine
        we are all good|set, we are good to go, could not be better|happier|more, makes sense
        could not have said|written|put|done it better, better than i expected
        [exactly|just] what i|we wanted|needed, captures|sums|describes us|it [up] well|nicely
    """,
    Answer.PROCEED: """
        approve, approved, approving, accept, accepted, save, finalise, finalize, finalised, publish, submit, ship it
        lock it [in], sign|signed off, green light, go with it|this|that, keep it|this, use it|this, make it final
        leave it as [it] is, i will take it, finish, continue, carry|move on, wrap it up, go live, manzoor
        let us go with it|this|that [one], final kar|karo, give go ahead, call it done, move forward, take it forward
        you have my approval, green signal, put|make|take it live, make it official, good enough for now
        skip|forget|ignore [my] edit|edits|change|changes, freeze, seal it, stick with
        go on, put it up|out, kar do final, chalne|jane|jaane do, rakh|rakho, yahi rakh|rakho
        no need to change|edit wording
        sign off on, approval given|granted
    """,
    Answer.DOUBT: """
        rest, as draft, i am done, done with, i am here|reading|checking|going|reviewing, still, reading, pending
    """,
}

REVIEW: dict[Enum, str] = {
    meaning: f"{ANSWERS.get(meaning, '')}, {_ADDED_ANSWERS.get(meaning, '')}" for meaning in ANSWERS | _ADDED_ANSWERS
} | {
    Cue.REJECT: """
        refuse, deny, denied, reject, rejected, rejecting, decline, declined, disapprove, disagree
        scrap, discard, trash
        bin it, junk
        throw it|this, delete|erase|wipe it|this|everything|all|profile
        delete|erase|wipe|remove whole|entire thing|profile|draft
        start over|again, from scratch, redo, try again
        terrible, awful, horrible, rubbish, garbage, nonsense, useless, unacceptable, hate, dislike, poor, sucks, worst
        disappointing, disappointed, irrelevant, unusable, no use, fake, joke, pathetic
        mess, crap, way off, made up, thumbs down, that|this|it is different|another
        different|another|other|wrong company|business|firm|organisation|organization
        someone else|elses, not us|ours, not my|our company|business|firm, not who we are, nothing like
        nothing to do with, mixed us|up, confused us, bakwas, bakwaas, bekar, bekaar, ghatiya, kharab, dusri company
        hamari company nahi, meri company nahi, kisi aur, same|similar name, namesake
    """,
    Cue.EDIT: """
        change, changed, changes, edit, edited, edits, add, added, fix, fixed, modify, tweak, amend, revise, update
        updated, missing, alter, correction, corrections, corrected, touch, badalna
        no change|edit it|this|that
        skip, lose, list, dropping, removing, adding, changing
        describe us as, call us
        remove, removed, delete, drop, cut, trim, shorten, expand, elaborate, replace, swap, rename, rewrite, reword
        rephrase, include, mention, insert, put, move, reorder, highlight, emphasise, emphasize, focus, hide, omit
        make, use, write, say, set, take out|off, leave out, get rid, tone down, should, must, needs to, forgot, missed
        left out, correct spelling|name|phone|email|address|city|our|my, typo, misspelt, misspelled, spelt, spelled
        spelling, outdated, translate, simplify, condense, undo, revert, hata, hatao, nikal, nikalo, badal, badlo, jod
        jodo, daal, dal, daalo, dalo, likh, likho, sudhar, sudharo, theek|sahi karo|kar
    """,
    Cue.PART: """
        section, sections, overview, positioning, market, product, products, service, services, leadership, team, award
        awards, recognition, news, contact, online presence, customer, customers, client, clients, partner, partners
        phone, number, mobile, email, mail, website, site, url, link, links, address, city, country, location, name
        surname, naam, ceo, cto, cfo, coo, founder, founders, cofounder
        director, year, date, linkedin, twitter, instagram
        facebook, paragraph, para, line, sentence, intro, heading, title, summary, description, part, bit, tagline
    """,
    Cue.STYLE: """
        tone, wording, shorter, longer, briefer, simpler, brief, concise, formal, casual, professional, friendlier
        too long|short|generic|vague|much|many, wordy, lengthy, salesy, less, more detail|details|detailed|about
        could|can be more|better, punchier, bullet, bullets, jargon, chhota, chota, lamba, bada, thoda
    """,
    Cue.FACT: """
        we [also] do|had|won|sell|offer|serve|make|opened|moved|launched|started|raised|operate|work|use|closed
        no longer, we also, we do not, we no|never|only, founded, established
        based in, headquartered, employees, office, offices, branch, since
    """,
    Cue.MAY_I: "can|could|may i",
    Cue.AT_FIRST: "thought, was going|about to, had doubts|doubt, at first, initially, was worried|unsure",
}
