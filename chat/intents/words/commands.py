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
    STAFF = auto()  # "customer support" may be what a company sells
    JOURNEY = auto()
    RESEARCH = auto()
    # The rest are too common in answers to count while a question is open.
    CONTACT = auto()
    GIVE_UP = auto()
    CONTINUE = auto()
    TROUBLE = auto()
    HOW = auto()
    PROGRESS = auto()
    OUTCOME = auto()
    STEP = auto()
    RESULT = auto()
    THANKS = auto()  # speaks of help without asking for it
    BOT = auto()


COMMANDS: dict[Enum, str] = {
    Cue.HELP: "help, help me [out], madad, sahayata, assistance, assist me, guide me, what can you do",
    Cue.STATUS: """
        [check|show|current|see|my] status, status check|update, any update|updates, where are we, where do i|we stand
    """,
    Cue.CANCEL: """
        cancel, cancellation, abort, quit, withdraw, withdrawing, terminate, discontinue, revoke, opt [me] out
        call [it|this] off, call whole thing off
        radd, i am cancelling|withdrawing, back|pull out, i quit|withdraw
        i am backing|pulling|dropping|opting out, go ahead and cancel
        [i] do not want|wish to continue|proceed, [i] no longer want|wish to continue|proceed
        [i] do not want|wish to go ahead|on|through|further, [i] no longer want|wish to go ahead|on|through
    """,
    Cue.RESTART: """
        restart, reset, start|begin [all] over [again], start|begin again|afresh|fresh, start from scratch|beginning
        [go] back to start|beginning, phir|fir|dobara [se] shuru|start, shuru se [shuru|start]
    """,
    Cue.STOP: "stop, halt, band karo|kar|karna, rok do, roko",
    Cue.HUMAN: """
        human, human being|agent|support|help, real|actual|live person|human|agent|people, insaan
        escalate, number to call, call me back, [get|request|arrange] callback, talk|speak to someone
    """,
    Cue.TALK: """
        talk|speak|chat|talking|speaking to|with, connect|transfer me|to|with, put me through|in, baat, hand [me] over
        get in touch, can|could|may i talk|speak|chat
    """,
    Cue.CONTACT: "talk, speak, connect, transfer, contact, call, reach, number, phone number, email, ring, phone",
    Cue.STAFF: """
        someone, person, agent, representative, rep, operator, executive, staff, manager, supervisor, support, team
        customer care|service|support, helpline, helpdesk, help desk, kisi, aadmi, banda, bande, officer
    """,
    Cue.JOURNEY: """
        process, application, request, verification, check, background, bgv
        onboarding, journey, case, checks, my|this order, candidature, consent
        conversation, registration, anymore, any more, altogether, completely, everything, whole thing, for good
    """,
    Cue.RESEARCH: "research, researching, search, searching, writing, generating, typing, drafting",
    Cue.GIVE_UP: """
        end, close, delete, remove, drop, scrap, forget, void, kill, bin, shut, exit, pull plug, give|giving up, enough
        i am dropping|ending|stopping|closing, withdrawn, withdrawing
        take me off, take back, do not process|run
        count me out, i am out, want out, walking away, bailing, refuse
        not interested, no longer interested|needed|required, not needed|required, no point, decided not|against
        decided not to go ahead|on|through, decided not to continue|proceed, no point continuing
        i will pass, i am done, changed my mind, [i] do not want|need, [i] no longer want|need, do not bother
        nahi karwana|karna|karni|chahiye|badhna, zaroorat nahi, rehne, chhod, chod, chhodo, chodo
        khatam, wapas [le] [lo], shut [it|this] down, want out of
    """,
    Cue.CONTINUE: """
        continue, continuing, proceed, proceeding, carry|go on
        go|going ahead|further, proceed|proceeding further, going through, keep going|it, resume, kidding, joking, jk
        cancel|cancelled|stop [it] by mistake|accident, galti se cancel
        accidentally cancel|cancelled, stop|cancel|undo [my] cancellation, let us do|finish
    """,
    Cue.TROUBLE: """
        stuck, confused, confusing, lost, unclear, trouble, problem, issue, error, fails, failing, failed, unable
        struggling, dikkat, instructions, no idea|clue, not able|clear, not sure what|how|which|where
        not understand|understanding|follow, not get it|this, not know what|how|which|where, can not
        will not open|load|work|upload|let|accept|take
                not work|working|open|opening|load|loading|uploading|accepting|accepted, nothing happens, samajh nahi
        nahi ho|khul|chal raha, ho nahi raha, walk me through, keeps, blurry
        do not have, too large|big, invalid, it says
        frozen, crashed, broken, blank, rejected, expired, guidance
    """,
    Cue.HOW: """
        how do|can|should|would i|we, how to, how does, how much, what [do|should|shall|must] i [need|have] [to] do
        what am i supposed, what now|next, what is next, now what, next step|steps, where do|should|can i, kaise
        kya karu|karna, what does, what do you mean, what do i|you need, [what are] my options, what should i
        what to do, what is this, how this|it works, what [all] is needed|required, what happens
    """,
    Cue.PROGRESS: """
        progress, eta, update|updates|news on|about, any news, how long|far|soon
        how much longer|time, how many [more] days|hours
        where is my, what|which stage|step, still waiting, been waiting, taking so|too long, kab tak, kahan tak
        kitna time|samay, kitne din, kya hua, kya|koi update, what is happening|update|latest, what happened to|with
        track, heard back|anything, go|went|gone through, how is it|my, where things stand, no update|updates
        update me, not heard, nothing [has] happened, where it|this stands
        where are we with, when will|can|do i get|receive|expect|hear|know
    """,
    Cue.OUTCOME: """
        ready, done, complete, completed, finished, finish, pending, received, receive, confirmed, successful, cleared
        processed, processing, started, verified, passed, pass, arrive, come, expect, update, updates, did you get
        aaya, aayi, aayega, aayegi, milega, milegi, mila, mili, hua, hoga, gaya, deducted, debited, generated, running
        still, got, succeed, reached, happened, back, over, approved, through, reflected, showing, stage, moved
    """,
    Cue.STEP: """
        upload, uploading, pay, paying, payment, card, cards, pan, document
        documents, file, photo, picture, image, pdf, scan
        link, button, form, code, otp, password, format, upi, fee, cost, price, refund, money, paisa, paise, step
        steps, aadhaar, aadhar, passport, licence, license, photocopy, xerox, copy, selfie, camera, receipt, gpay, page
    """,
    Cue.RESULT: "report, result, results",
    Cue.THANKS: "for [your|all] help, [i] no longer need help, help|madad nahi chahiye, no help",
    Cue.BOT: "are you [real] human|person, bot, robot, chatbot, machine, ai, software, script, automated",
}
