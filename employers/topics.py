from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.money import format_amount
from bgv.steps.opening import task_on_offer
from chat.models import Conversation
from chat.replies import Reply, buttons, postback
from chat.topics import topic
from employers.views.accounts import offer_verification
from onboarding.agents.profile.versions import approved_version


@topic("verify_others", gettext_lazy("How do I verify someone else?"))
def verify_others(conversation: Conversation) -> Reply | str:
    if not (offer := task_on_offer()):
        return _("Background verification is not set up here yet.")
    text = _(
        "Each person must consent and give their own PAN card, so please don't upload someone else's. "
        "For one person, such as a maid, driver or tenant, send them this site's address: they verify themselves, "
        "for %s, and can give you their report."
    ) % format_amount(offer.price)
    if approved_version(conversation):
        hires = _("For your company's hires, you can invite them, pay for them and see their reports.")
        return buttons(f"{text} {hires}", offer_verification(conversation))
    hires = _("For a company's hires, first set up the company. You can then invite them and see their reports.")
    is_here = conversation.agent == "onboarding"
    return buttons(
        f"{text} {hires}", *([] if is_here else [postback(_("Set up my company"), "start", agent="onboarding")])
    )
