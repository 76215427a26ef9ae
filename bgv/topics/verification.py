"""Answers about the checks, the documents that they need and the report."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.agent.prompts import refusal_button, report_button
from bgv.agent.summaries import withdrawal_question
from bgv.checks.clock import stopped_since
from bgv.checks.results import open_question
from bgv.models import Outcome, Task
from bgv.reports.content import show_day
from bgv.reports.links import may_share
from bgv.reports.sharing import is_shared
from bgv.states import REPORTED, State
from bgv.steps.consent import has_sources
from bgv.steps.opening import task_on_offer
from bgv.steps.requested import may_refuse
from bgv.topics.base import is_at, is_own, pay_now, task_topic
from chat.models import Conversation
from chat.replies import Button, Reply, buttons, link, person_button, postback
from chat.topics import topic


def view_report(task: Task) -> list[Button]:
    return [report_button(task)] if is_at(task, *REPORTED) else []


@task_topic("turnaround", gettext_lazy("How long does it take?"))
def turnaround(task: Task) -> Reply | str:
    if is_at(task, *REPORTED):
        return buttons(_("Your checks are finished."), *view_report(task))
    if is_at(task, State.CANCELLED):
        offered = task_on_offer()
        anew = " " + _("The checks of a new one take %s.") % offered.turnaround if offered else ""
        return _("This verification is cancelled, so no report is coming.") + anew
    if task.due_at:
        if task.is_overdue:
            text = _("Your report was due on %s. I'm sorry that it is late.")
        elif stopped_since(task):
            text = _("Your report is due by %s, but that date moves later while a check is waiting or on hold.")
        elif is_at(task, State.ERROR):
            text = _("Your report is due by %s, but it is held up on our side and may be late.")
        else:
            text = _("Your report is due by %s. I can't speed it up myself.")
        waiting = " " + _("A checker is waiting for your answer.") if open_question(task) else ""
        return buttons(text % show_day(task.due_at) + waiting, person_button())
    if task.awaits_start:
        text = _("The checks take %(days)s, from when %(requester)s starts them.")
    elif is_at(task, State.AWAITING_PAYMENT):
        text = _("The checks take %(days)s, from when you pay.")
    elif is_at(task, State.PAYMENT_COMPLETED, State.ERROR):
        text = _("The checks take %(days)s, from when they are ordered.")
    else:
        text = _("For a verification, giving your details takes a few minutes, and the checks then take %(days)s.")
    simulated = " " + _("Simulated checks usually take only seconds.") if task.simulated else ""
    return buttons(text % {"days": task.turnaround, "requester": task.requester} + simulated, *pay_now(task))


@task_topic("checks_included", gettext_lazy("What is checked?"))
def checks_included(task: Task) -> str:
    text = _("A verification here checks: %s. That is the whole list, and no other record of yours is searched.")
    return text % task.checks_in_words


@task_topic("documents_needed", gettext_lazy("Which documents do I need?"))
def documents_needed(task: Task) -> str:
    text = _("A verification needs a photo or PDF of your PAN card. Never send Aadhaar.")
    if task.accepts_other_id:
        text = _("You need a photo of your PAN card, voter ID, driving licence or passport. Never send Aadhaar.")
    proofs = [f"{each.label}: {each.accepted_proofs}" for each in task.types if each.form and each.accepted_proofs]
    others = _("Other proofs are optional, and a clear photo or scan will do.")
    if required := task.proofs_in_words:
        others = _("It also needs a proof for: %s. A clear photo or scan will do.") % required
    return "\n".join([f"{text} {others}", *proofs]) if proofs else text


@task_topic("who_sees", gettext_lazy("Who sees my report?"))
def who_sees(task: Task) -> str:
    checkers = _("Our staff and those who make the checks see your details and documents, as the notice says.")
    if has_sources(task):
        checkers += " " + _("An employer, institution or referee whom we ask sees only what they are to confirm.")
    if is_own(task) and task.consent_status == Task.ConsentStatus.WITHDRAWN:
        return _("You have withdrawn your consent, so nobody else can open your report or documents here.")
    if is_at(task, State.CANCELLED):
        told = " " + _("%s can see that it ended.") % task.requester if task.requester else ""
        return _("This verification is cancelled, so there is no report.") + told + " " + checkers
    if task.requester:
        shared = _(
            "%s asked for this, and sees your progress and your report, with the PAN masked, but never this chat."
        )
        return shared % task.requester + " " + checkers
    if is_own(task):
        return _("Your report goes only to you, and you choose whom to send it to.") + " " + checkers
    return _("A verification's report goes only to you, unless someone else asked for it.") + " " + checkers


@task_topic("share_report", gettext_lazy("How do I send my report to someone?"))
def share_report(task: Task) -> Reply:
    text, sharing = _("A report's page has a PDF, which you can send to anyone."), []
    if is_own(task) and may_share(task):
        text += " " + _("You can also make a link that expires, which you can revoke, and see each time it is opened.")
        sharing = [link(_("Share by link"), reverse("bgv:share-links", args=[task.conversation_id]))]
    elif not (task.is_prepaid or is_at(task, State.CANCELLED, *REPORTED)):
        text += " " + _("If you pay for it yourself, you can also share it by a link that expires.")
    if is_own(task) and is_shared(task) and not is_at(task, State.CANCELLED):
        text += " " + _("You need not send it to %s, who gets it from us.") % task.requester
    return buttons(text, *view_report(task), *sharing)


@task_topic("report_wrong", gettext_lazy("What if my report is wrong?"))
def report_wrong(task: Task) -> Reply | str:
    if not is_at(task, *REPORTED):
        text = _(
            "Once a report is ready, you can dispute anything in it from its chat, at no cost. Our staff review it."
        )
        if task.requester:
            text += " " + _("Before %s sees a major discrepancy, you have 48 hours to reply to it.") % task.requester
        return text
    if task.consent is None:
        return _("Since you withdrew your consent, nobody else can open your report, so it cannot be reviewed.")
    dispute, disputing = task.disputes.on_report().last(), postback(_("Dispute the report"), "open_dispute")
    if waiting := task.disputes.open().order_by("pk").first():
        if task.has_no_email:
            text = _("Your dispute of %s is with our staff. Their answer will come in this chat.")
        else:
            text = _("Your dispute of %s is with our staff. I'll tell you here and by email when they answer.")
        return buttons(text % show_day(waiting.raised_at), *view_report(task), disputing, person_button())
    if dispute:
        return buttons(_("Our staff have answered your dispute, on your report."), *view_report(task), disputing)
    return buttons(_("You have no dispute open. If anything is wrong, our staff will review it at no cost."), disputing)


@task_topic("outcome_meaning", gettext_lazy("What do the outcomes mean?"))
def outcome_meaning(task: Task) -> Reply:
    text = _(
        "A report has no pass or fail: whoever reads it decides.\n"
        "Verified (green): what you said was confirmed.\n"
        "Minor discrepancy (amber): a small difference, such as a spelling or a date.\n"
        "Unable to verify (amber): it could be neither confirmed nor disproved.\n"
        "Major discrepancy (red): what was found contradicts what you said.\n"
        "Not applicable: there was nothing to check."
    )
    for each in task.types:
        if verdict := each.verdicts.get(Outcome.VERIFIED):
            text += "\n" + _("%(check)s says “%(verdict)s” in place of Verified.") % {
                "check": each.label,
                "verdict": verdict,
            }
    return buttons(text, *view_report(task))


@task_topic("must_i", gettext_lazy("Do I have to do this?"))
def must_i(task: Task) -> Reply | str:
    text = _("A verification is your choice. Nothing is checked without your consent, which you can withdraw.")
    if not is_own(task) or is_at(task, State.CANCELLED):
        return text
    if task.requester and task.consent_status != Task.ConsentStatus.WITHDRAWN:
        text += " " + _("%s would see that you said no, and only they can say what follows.") % task.requester
    if task.consent:
        return buttons(text, postback(_("Withdraw my consent"), "withdraw_consent", confirm=withdrawal_question(task)))
    return buttons(text, refusal_button(task)) if may_refuse(task) else text


@topic("why_detail")
def why_detail(conversation: Conversation) -> str | None:
    if conversation.agent not in ("", "bgv"):
        return None
    return _(
        "A verification uses your details only to make its checks and write your report. Your PAN, name and date of "
        "birth show who is being checked, and an email, if you give one, is how we reach you and let you back in. "
        "We ask for a mobile number only if a checker needs one."
    )


@task_topic("no_pan", gettext_lazy("What if I have no PAN card?"))
def no_pan(task: Task) -> Reply:
    text = _(
        "A verification here needs a PAN, and takes no Aadhaar or other ID in its place. If you have lost the card, "
        "your e-PAN PDF works too. If you have no PAN, the Income Tax Department's website issues an e-PAN."
    )
    if task.accepts_other_id:
        text = _(
            "This verification checks no PAN, so a voter ID, driving licence or passport will do, but not Aadhaar."
        )
    return buttons(text, person_button())


@task_topic("photo_trouble", gettext_lazy("My photo or file won't work"))
def photo_trouble(task: Task) -> Reply:
    text = _(
        "Lay the card flat in good light, with all of it in the picture. JPEG, PNG, WebP, HEIC and PDF work, up to "
        "15 MB, and a locked e-PAN opens with your date of birth. If I can't read your card, you can type its details."
    )
    return buttons(text, person_button())


@task_topic("name_differs", gettext_lazy("My documents differ from each other"))
def name_differs(task: Task) -> Reply:
    text = _(
        "Give your name and date of birth exactly as your %s has them. A difference on another document need "
        "not stop the checks: the checker may ask you about it, and it may be noted on the report."
    )
    return buttons(text % (_("identity document") if task.accepts_other_id else _("PAN card")), person_button())


@task_topic("past_trouble", gettext_lazy("Will a gap or a bad past job count against me?"))
def past_trouble(task: Task) -> str:
    return _(
        "A verification checks whether what you tell us is true, and gives no pass or fail. So give dates and titles "
        "as they really were. What a gap, a backlog or a short job means is for whoever reads the report to decide."
    )


@task_topic("sample_report", gettext_lazy("What does a report look like?"))
def sample_report(task: Task) -> Reply:
    if is_at(task, *REPORTED):
        return buttons(_("Your own report is ready, so have a look."), *view_report(task))
    text = _(
        "A report is a page and a PDF, with a summary, what was not checked, and for each check the claim beside what "
        "was found, the method, the source, the dates and who decided. Here is a sample, about an invented person."
    )
    return buttons(text, link(_("See a sample report"), reverse("bgv:sample-report"), lasting=True))
