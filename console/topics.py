"""Answers about the service as a whole, and about a person's data."""

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.payments.invoices import documents_of
from bgv.reports.content import show_day
from bgv.steps.opening import task_on_offer
from bgv.steps.recovery import recovery_button
from chat.agents import agents
from chat.models import Conversation
from chat.replies import Button, Reply, buttons, link, person_button
from chat.topics import topic
from console.devices.steps import uses_recovery_code
from console.privacy.erasure import purge_date
from core.operator import get_operator


def page(label: str, name: str, *arguments: str) -> Button:
    return link(label, reverse(name, args=arguments), lasting=True)


@topic("is_bot", gettext_lazy("Am I talking to a person?"))
def is_bot(conversation: Conversation) -> Reply:
    text = _("I'm an automated assistant, not a person. Someone from %s can join this chat if you ask.")
    return buttons(text % get_operator().name, person_button())


@topic("about", gettext_lazy("What is this service?"))
def about(conversation: Conversation) -> Reply:
    operator = get_operator()
    who = [_("This service is run by %s.") % ", ".join(filter(None, [operator.name, operator.address]))]
    if hasattr(conversation, "task") and conversation.task.requester:
        who.append(_("%s asked us to verify you. If you doubt that, ask them.") % conversation.task.requester)
    if operator.support_email:
        who.append(_("You can write to us at %s.") % operator.support_email)
    offers = [f"{agent.name}: {agent.description}" for agent in agents.values()]
    if not task_on_offer():
        offers.append(_("Buying your own verification is not set up here yet. An employer can invite you."))
    return buttons("\n".join([" ".join(who), *offers]), page(_("Our terms"), "core:policy", "terms"))


@topic("continue_later", gettext_lazy("Can I carry on later?"))
def continue_later(conversation: Conversation) -> Reply:
    saved = _("Yes. All that you have sent is saved, so you can close this page and open it again in this browser.")
    if hasattr(conversation, "task") and conversation.task.requester and not conversation.task.consent:
        saved += " " + _("An invitation can expire, so don't leave it long.")
    if uses_recovery_code(conversation):
        elsewhere = _("On another device, enter your recovery code at %s") % (
            settings.PUBLIC_URL + reverse("bgv:come-back")
        )
        return buttons(f"{saved} {elsewhere}", recovery_button(conversation))
    elsewhere = _("For another device, we can email you a link. The chat keeps working here too.")
    return buttons(
        f"{saved} {elsewhere}", page(_("Continue on another device"), "devices:continue", str(conversation.pk))
    )


@topic("data_safety", gettext_lazy("Is my data safe?"))
def data_safety(conversation: Conversation) -> Reply:
    text = _(
        "Only you and our staff can read this chat. A PAN, a date of birth and documents are stored encrypted, "
        "and are never sent to an AI service. Our privacy page says what we do with your data."
    )
    return buttons(text, page(_("Privacy"), "core:policy", "privacy"))


def about_invoice(conversation: Conversation) -> str:
    latest = documents_of(conversation.task).filter(simulated=False).last() if hasattr(conversation, "task") else None
    kept = _("Your invoice, with your name, stays in our tax records until the end of %d.")
    return " " + kept % latest.keep_until.year if latest else ""


@topic("data_retention", gettext_lazy("How long is my data kept?"))
def data_retention(conversation: Conversation) -> Reply:
    if (purge_at := purge_date(conversation.pk)) > timezone.now():
        text = _("We keep your verification until %s, and then delete it.") % show_day(purge_at)
    else:
        text = _(
            "A verification is kept for %(hold)d days after you consent, and an approved company profile until you "
            "erase it. Any other chat is deleted %(idle)d days after its last message."
        ) % {"hold": settings.VERIFICATION_HOLD_DAYS, "idle": settings.ABANDONED_CHAT_DAYS}
    text += about_invoice(conversation) + " " + _("Your data shows what you can erase sooner.")
    return buttons(text, page(_("Your data"), "privacy:your-data"))


@topic("delete_data", gettext_lazy("How do I delete my data?"))
def delete_data(conversation: Conversation) -> Reply:
    text = _("You can erase your data yourself. The page first shows what that cancels, so nothing is erased yet.")
    if (purge_at := purge_date(conversation.pk)) > timezone.now():
        text += " " + _("We must then keep a sealed copy of your verification until %s.") % show_day(purge_at)
    return buttons(text + about_invoice(conversation), page(_("Erase my data"), "privacy:erase"))


@topic("download_data", gettext_lazy("Can I have a copy of my data?"))
def download_data(conversation: Conversation) -> Reply:
    text = _("Yes. Your data gives you one ZIP file, with this chat and any documents, reports and profiles of yours.")
    return buttons(text, page(_("Your data"), "privacy:your-data"))


@topic("integration", gettext_lazy("Is there an API?"))
def integration(conversation: Conversation) -> Reply:
    text = _(
        "Yes. With a key from our staff, your system can order verifications, fetch reports and get webhooks. "
        "There is no ready-made link to HR software, but an employer can upload a spreadsheet exported from it."
    )
    return buttons(text, page(_("API reference"), "api-docs"), person_button())
