from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.money import format_amount
from bgv.steps.opening import task_on_offer
from chat.models import Conversation
from chat.replies import Reply, buttons
from chat.topics import topic
from employers.views.sign_up import offer_verification, start_button
from onboarding.agents.profile.versions import approved_version


@topic("verify_others", gettext_lazy("How do I verify someone else?"))
def verify_others(conversation: Conversation) -> Reply:
    hires = _(
        "For a company's hires, give us the company's details, then invite them, pay for them and see their reports. "
        "You need no company profile."
    )
    one_person = _(
        "For one person, such as a maid, driver or tenant, send them this site's address: they verify themselves, "
        "for %s, and can give you their report."
    )
    consent = _("Each person must consent and give their own PAN card, so please don't upload someone else's.")
    offer = task_on_offer()
    text = " ".join([hires, one_person % format_amount(offer.price), consent] if offer else [hires, consent])
    return buttons(text, offer_verification(conversation) if approved_version(conversation) else start_button())
