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


_ADDED_ANSWERS: dict[Enum, str] = {
    Grammar.FILLER: """
        profile, draft, version, write up, company, business, describes, captures, sums, got, get, make sense, many
        what i|we wanted|needed|expected|do, who we are, ahead, mark, with it, you did, you can|may, we can, overall
    """,
    Answer.YES: """
        approve, approved, approving, accept, accepted, acceptable, save, finalise, finalize, finalised, final, publish
        submit, ship it, lock it [in], sign|signed off, done, well done|written, love, loved, i like|liked, happy
        satisfied, pleased, brilliant, fantastic, wonderful, amazing, superb, super, lovely, beautiful, impressive
        solid, nailed it, thumbs up, green light, go with it|this|that, keep it|this, use it|this, make it final
        leave it as [it] is, could not be better, could not have said it better, ready, finish, pasand, manzoor
        zabardast, shandaar, bilkul sahi|theek, you have my approval, perfect as is
    """,
    Answer.CHANGE: """
        changed, changing, edited, fixed, added, adding, modify, modification, modifications, tweak, tweaks, amend
        revise, revisions, update, updated, missing, touch, alter, badalna
    """,
}

REVIEW: dict[Enum, str] = {
    meaning: f"{ANSWERS.get(meaning, '')}, {_ADDED_ANSWERS.get(meaning, '')}" for meaning in ANSWERS | _ADDED_ANSWERS
} | {
    Cue.REJECT: """
        reject, rejected, rejecting, decline, declined, disapprove, disagree, scrap, discard, trash, bin it, junk
        throw it|this, delete it|this|everything|all|profile|whole, start over|again, from scratch, redo, try again
        terrible, awful, horrible, rubbish, garbage, nonsense, useless, unacceptable, hate, dislike, poor, sucks, worst
        pathetic, mess, crap, way off, made up, thumbs down, different|another|other|wrong company|business|firm
        someone else|elses, not us|ours, not my|our company|business|firm, not who we are, nothing like
        nothing to do with, mixed us, confused us, bakwas, bakwaas, bekar, bekaar, ghatiya, kharab, dusri company
        hamari company nahi, meri company nahi, kisi aur
    """,
    Cue.EDIT: """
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
        naam, ceo, cto, cfo, coo, founder, founders, cofounder, director, year, date, linkedin, twitter, instagram
        facebook, paragraph, para, line, sentence, intro, heading, title, summary, description, part, bit, tagline
    """,
    Cue.STYLE: """
        tone, wording, shorter, longer, briefer, simpler, brief, concise, formal, casual, professional, friendlier
        too long|short|generic|vague|much|many, wordy, lengthy, salesy, less, more detail|details|detailed|about
        bullet, bullets, jargon, chhota, chota, lamba, bada, thoda
    """,
    Cue.FACT: """
        we [also] have|had|won|sell|offer|serve|make|opened|moved|launched|started|raised|operate|work|use|closed
        we are [also|not|now] in|based|called|located, we were, we do not, we no|never|only, founded, established
        based in, headquartered, employees, office, offices, branch, since
    """,
}
