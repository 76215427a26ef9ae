"""Words for the commands that work at any step."""

from enum import Enum, auto


class Cue(Enum):
    HELP = auto()
    STATUS = auto()
    CANCEL = auto()
    RESTART = auto()
    STOP = auto()
    HUMAN = auto()
    TALK = auto()
    STAFF = auto()  # a request only with TALK or a wish: "customer support" may be what a company sells
    JOURNEY = auto()
    RESEARCH = auto()
    # The rest are too common in answers to count while a question is open.
    GIVE_UP = auto()
    CONTINUE = auto()
    TROUBLE = auto()
    HOW = auto()
    PROGRESS = auto()
    OUTCOME = auto()
    STEP = auto()
    RESULT = auto()
    BOT = auto()


COMMANDS: dict[Enum, str] = {
    Cue.HELP: "help, help me [out], madad, मदद, sahayata, assistance, assist me, guide me, what can you do",
    Cue.STATUS: """
        [check|show|current|see] status, status check|update, any update|updates, where are we, where do i|we stand
    """,
    Cue.CANCEL: """
        cancel, cancellation, abort, quit, withdraw, withdrawing, terminate, discontinue, revoke, opt [me] out
        call [it|this] off, radd, कैंसल, i am cancelling, back|pull out
        [i] do not want|wish to continue|proceed, [i] no longer want|wish to continue|proceed
        [i] do not want|wish to go ahead|on|through|further
    """,
    Cue.RESTART: """
        restart, reset, start|begin [all] over [again], start|begin again|afresh|fresh, start from scratch|beginning
        [go] back to start|beginning, phir|fir|dobara [se] shuru|start, shuru se [shuru|start]
    """,
    Cue.STOP: "stop, halt, band karo|kar, rok do, roko",
    Cue.HUMAN: """
        human, human being|agent|support|help, real|actual|live person|human|agent|people, insaan
        escalate, call me [back], callback, call back
    """,
    Cue.TALK: """
        talk, speak, chat, talking, speaking, connect, transfer, contact, call, reach, put me through|in, baat
        hand [me] over, get in touch, can|could|may i talk|speak|chat
    """,
    Cue.STAFF: """
        someone, person, agent, representative, rep, operator, executive, staff, manager, supervisor, support, team
        customer care|service|support, helpline, helpdesk, help desk, kisi, aadmi, banda, bande, officer
    """,
    Cue.JOURNEY: """
        process, application, request, verification, check, background, bgv, onboarding, journey, case, order, consent
        conversation, registration, anymore, any more, altogether, completely, everything, whole thing, for good
    """,
    Cue.RESEARCH: "research, researching, search, searching, writing, generating, typing, drafting",
    Cue.GIVE_UP: """
        forget [about] it|this, drop|scrap|end|close it|this, end|close|delete|drop|scrap [my|this] process|application
        end|close|delete|drop|scrap [my|this] request|verification|case|check, exit, give|giving up, count me out
        not interested, no longer interested|needed|required, i am out, want out, rehne do|de|dijiye, chhod|chod do
        chhodo, chodo, nahi karwana|karna|karni|chahiye, [i] do not want|need this|it, [i] do not want to do this|it
        [i] no longer want|need, [i] do not want|need [this] verification|bgv|background, not going ahead
        not doing this, will not [be] continue|continuing|proceed|proceeding, do not proceed|continue
    """,
    Cue.CONTINUE: "continue, proceed, carry|go on, keep going|it, resume, kidding, joking, by mistake, galti se",
    Cue.TROUBLE: """
        stuck, confused, confusing, lost, unclear, trouble, problem, issue, error, fails, failing, failed, unable
        struggling, dikkat, instructions, no idea|clue, not able|clear, not sure what|how|which|where
        not understand|understanding|follow, not get it|this, not know what|how|which|where, can not, will not
        not work|working|open|opening|load|loading|uploading|accepting|accepted, nothing happens, samajh nahi
        nahi ho|khul|chal raha, ho nahi raha, walk me through, keeps, blurry, do not have
    """,
    Cue.HOW: """
        how do|can|should|would i|we, how to, how does, how much, what [do|should|shall|must] i [need|have] [to] do
        what am i supposed, what now|next, what is next, now what, next step|steps, where do|should|can i, kaise
        kya karu|karna, what does, what do you mean, what do i|you need
    """,
    Cue.PROGRESS: """
        progress, eta, update|updates|news on|about, any news, how long|far|soon, how much longer|time, how many days
        where is my, what|which stage|step, still waiting, been waiting, taking so|too long, kab tak, kahan tak
        kitna time|samay, kitne din, kya hua, kya|koi update, what is happening|update|latest, what happened to|with
        track, heard back|anything, go|went|gone through, how is it|my, where things stand, no update|updates, update me
    """,
    Cue.OUTCOME: """
        ready, done, complete, completed, finished, finish, pending, received, receive, confirmed, successful, cleared
        processed, processing, started, verified, passed, pass, arrive, come, expect, update, updates, did you get
        aaya, aayi, aayega, aayegi, milega, milegi, mila, mili, hua, hoga, gaya, deducted, debited, generated, running
    """,
    Cue.STEP: """
        upload, uploading, pay, paying, payment, card, pan, document, documents, file, photo, picture, image, pdf, scan
        link, button, form, code, otp, password, format, upi, fee, cost, price, refund, money, paisa, paise, step
    """,
    Cue.RESULT: "report, result, results",
    Cue.BOT: "bot, robot, chatbot, machine, ai",
}
