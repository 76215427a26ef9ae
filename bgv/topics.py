"""Answers about verification. They speak of this person's task, or else of the package that the chat sells."""

from collections.abc import Callable
from functools import wraps

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bgv.agent.summaries import refund_terms
from bgv.models import Receipt, Refund, Task
from bgv.money import format_amount
from bgv.reports.content import show_day
from bgv.reports.sharing import is_shared
from bgv.states import REPORTED, State
from bgv.steps.opening import task_on_offer
from bgv.steps.payment import current_payment
from chat.models import Conversation
from chat.replies import Button, Reply, buttons, link, person_button, postback
from chat.topics import topic

TaskAnswer = Callable[[Task], Reply | str]


def task_topic(key: str, title: StrOrPromise) -> Callable[[TaskAnswer], TaskAnswer]:
    """Outside a verification, the answer gets an unsaved task with today's terms."""

    def register(answer: TaskAnswer) -> TaskAnswer:
        @topic(key, title)
        @wraps(answer)
        def about_task(conversation: Conversation) -> Reply | str:
            task = getattr(conversation, "task", None) or task_on_offer()
            return answer(task) if task else _("Background verification is not set up here yet.")

        return answer

    return register


def is_own(task: Task) -> bool:
    return task.conversation_id is not None


def is_at(task: Task, *states: str) -> bool:
    return is_own(task) and task.state in states


def pay_now(task: Task) -> list[Button]:
    payment = current_payment(task) if is_at(task, State.AWAITING_PAYMENT) else None
    return (
        [link(_("Pay Now · %s") % format_amount(payment.amount), payment.url)] if payment and payment.is_payable else []
    )


def view_report(task: Task) -> list[Button]:
    is_ready = is_at(task, *REPORTED)
    return [link(_("View Report"), reverse("bgv:report", args=[task.conversation_id]))] if is_ready else []


def receipts_of(task: Task) -> list[Receipt]:
    return list(Receipt.objects.filter(payment__task=task).order_by("created_at")) if is_own(task) else []


@task_topic("price", gettext_lazy("What does it cost?"))
def price(task: Task) -> Reply | str:
    if task.is_prepaid:
        return _("%s has paid for your verification, so there is nothing for you to pay.") % task.requester
    if task.is_paid:
        return _("You have paid %s, tax included, and there is nothing more to pay.") % format_amount(task.price)
    text = _("A background verification costs %s, tax included, paid once.") % format_amount(task.price)
    if task.simulated:
        text += " " + _("Here the payment is simulated: no money is taken.")
    elif not task.requester:
        text += " " + _("If an employer invites you, they pay.")
    return buttons(text, *pay_now(task))


@task_topic("ways_to_pay", gettext_lazy("How can I pay?"))
def ways_to_pay(task: Task) -> Reply | str:
    if task.is_paid:
        return _("Your verification is paid for, so there is nothing to pay.")
    if task.simulated:
        return buttons(_("Here a verification's payment is simulated, so you need no card or UPI."), *pay_now(task))
    text = _(
        "You pay for a verification online, after giving your details. The payment page lists the ways, usually UPI, "
        "cards and net banking, and anyone can pay it for you. I can't take cash."
    )
    return buttons(text, *pay_now(task))


@task_topic("refund", gettext_lazy("Can I get a refund?"))
def refund(task: Task) -> Reply | str:
    if task.is_prepaid:
        return _("%s paid for this, so there is nothing to refund to you.") % task.requester
    policy = link(_("Our refund policy"), reverse("core:policy", args=["refunds"]), lasting=True)
    if latest := Refund.objects.filter(receipt__in=receipts_of(task)).order_by("created_at").last():
        news = describe_refund(latest)
        if not task.is_paid:
            return buttons(news, person_button())
        return buttons(f"{news} {refund_terms(task)}", policy, person_button())
    if is_at(task, State.CANCELLED, *REPORTED):
        ended = _("Work on your checks was done or begun, so there is no automatic refund. Our staff can look at it.")
        return buttons(
            ended if task.is_paid else _("You paid nothing, so there is nothing to refund."), policy, person_button()
        )
    if not is_own(task):
        terms = _("Cancelling a verification refunds it in full, until a check has begun or we have paid a provider.")
        return buttons(terms, policy)
    if not task.is_paid:
        goes_back = _("A refund goes back to where the money came from.")
        return buttons(" ".join([_("You have paid nothing yet."), refund_terms(task), goes_back]), policy)
    return buttons(
        refund_terms(task), postback(_("Cancel"), "cancel") if task.is_refundable else person_button(), policy
    )


def describe_refund(refund: Refund) -> str:
    if refund.status == Refund.Status.FAILED:
        news = _("Your refund of %s did not go through, and is with our staff.")
    elif refund.status == Refund.Status.REPAID:
        news = _("Our staff have repaid your %s another way.")
    elif refund.status == Refund.Status.PROCESSED:
        news = _("Your refund of %s has gone back to where it came from. Banks take up to 10 working days to show it.")
    else:
        news = _("Your refund of %s is under way, and I'll tell you here when it is complete.")
    return news % refund.shown_amount


@task_topic("invoice", gettext_lazy("Can I get a receipt?"))
def invoice(task: Task) -> Reply | str:
    if task.is_prepaid:
        return _("%s paid for this, so the receipt is theirs.") % task.requester
    receipts = [
        link(_("Receipt %s") % each.number, each.get_absolute_url(), lasting=True) for each in receipts_of(task)
    ]
    text = (
        _("Here is your receipt.") if receipts else _("A receipt comes in the chat as soon as a verification is paid.")
    )
    return buttons(
        text + " " + _("It is not a GST invoice: ask our staff if you need one."), *receipts, person_button()
    )


@task_topic("turnaround", gettext_lazy("How long does it take?"))
def turnaround(task: Task) -> Reply | str:
    if is_at(task, *REPORTED):
        return buttons(_("Your checks are finished."), *view_report(task))
    if task.due_at and not is_at(task, State.CANCELLED):
        if task.is_overdue:
            return buttons(
                _("Your report was due on %s. I'm sorry that it is late.") % show_day(task.due_at), person_button()
            )
        return buttons(
            _("Your report is due by %s. I can't speed it up myself.") % show_day(task.due_at), person_button()
        )
    text = _("For a verification, giving your details takes a few minutes, and the checks then take %s.")
    return text % task.turnaround + (" " + _("Simulated checks take seconds.") if task.simulated else "")


@task_topic("checks_included", gettext_lazy("What is checked?"))
def checks_included(task: Task) -> str:
    text = _("The checks are: %s. Nothing else is checked, such as police records, credit scores or drug tests.")
    return text % ", ".join(str(each.label) for each in task.types)


@task_topic("documents_needed", gettext_lazy("Which documents do I need?"))
def documents_needed(task: Task) -> str:
    text = _("A verification needs only a photo or PDF of your PAN card. Never send Aadhaar.")
    proofs = [f"{each.label}: {each.accepted_proofs}" for each in task.types if each.form]
    optional = _("Other proofs are optional, and a clear photo or scan will do.")
    return "\n".join([f"{text} {optional}", *proofs]) if proofs else text


@task_topic("who_sees", gettext_lazy("Who sees my report?"))
def who_sees(task: Task) -> str:
    checkers = _("Our staff and those who make the checks see your details and documents, as the notice says.")
    if is_own(task) and task.consent_status == Task.ConsentStatus.WITHDRAWN:
        return _("You have withdrawn your consent, so nobody else can open your report or documents.")
    if task.requester:
        shared = _("%s sees your progress and your report, with the PAN masked, but never your documents or this chat.")
        return shared % task.requester + " " + checkers
    return _("A verification's report goes only to you, unless someone else asked for it.") + " " + checkers


@task_topic("share_report", gettext_lazy("How do I send my report to someone?"))
def share_report(task: Task) -> Reply:
    text = _("The report's page has a PDF, which you can send to anyone. The page itself opens only for you.")
    if is_own(task) and is_shared(task):
        text += " " + _("You need not send it to %s, who can open it as soon as it is ready.") % task.requester
    return buttons(text, *view_report(task))


@task_topic("report_wrong", gettext_lazy("What if my report is wrong?"))
def report_wrong(task: Task) -> Reply | str:
    if not is_at(task, *REPORTED):
        return _(
            "Once a report is ready, you can dispute anything in it from its chat, at no cost. Our staff review it."
        )
    if task.consent is None:
        return _("Since you withdrew your consent, nobody else can open your report, so it cannot be reviewed.")
    dispute, disputing = task.disputes.on_report().last(), postback(_("Dispute the report"), "open_dispute")
    if waiting := task.disputes.open().order_by("pk").first():
        text = _("Your dispute of %s is with our staff. I'll tell you here and by email when they answer.")
        return buttons(text % show_day(waiting.raised_at), *view_report(task), person_button())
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
    return buttons(text, *view_report(task))


@task_topic("must_i", gettext_lazy("Do I have to do this?"))
def must_i(task: Task) -> Reply | str:
    text = _("A verification is your choice. Nothing is checked without your consent, and you can withdraw it later.")
    if task.requester:
        text += " " + _("%s will see that you declined, and only they can say what follows from that.") % task.requester
    return text


@task_topic("no_pan", gettext_lazy("What if I have no PAN card?"))
def no_pan(task: Task) -> Reply:
    text = _(
        "A verification here needs a PAN, and takes no Aadhaar or other ID in its place. If you have lost the card, "
        "your e-PAN PDF works too. If you have no PAN, the Income Tax Department's website issues an e-PAN."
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
        "Give your name and date of birth exactly as your PAN card has them. A difference on another document does "
        "not stop the checks: the checker may ask you about it here, and it may be noted on the report."
    )
    return buttons(text, person_button())


@task_topic("past_trouble", gettext_lazy("Will a gap or a bad past job count against me?"))
def past_trouble(task: Task) -> str:
    return _(
        "A verification checks whether what you tell us is true, and gives no pass or fail. So give dates and titles "
        "as they really were. What a gap, a backlog or a short job means is for whoever reads the report to decide."
    )


@task_topic("sample_report", gettext_lazy("What does a report look like?"))
def sample_report(task: Task) -> Reply:
    text = _(
        "I have no sample to show. A report is a page and a PDF, with a summary, then for each check what was "
        "claimed, what was found, by whom and when, and last what was not checked."
    )
    if task.simulated:
        text += " " + _("You can see a simulated one by going through a verification here, at no cost.")
    return buttons(text, *view_report(task))
