from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.models import Conversation
from chat.replies import Reply, buttons, postback
from chat.topics import topic
from employers.views.accounts import offer_verification
from onboarding.agents.profile.versions import approved_version


@topic("verify_others", gettext_lazy("How do I verify someone else?"))
def verify_others(conversation: Conversation) -> Reply:
    text = _(
        "Each person must consent and give their own PAN card, so please don't upload someone else's. "
        "For one person, such as a maid, driver or tenant, send them this site's address: they verify themselves "
        "and can give you their report."
    )
    if approved_version(conversation):
        hires = _("For your company's hires, you can invite them, pay for them and see their reports.")
        return buttons(f"{text} {hires}", offer_verification(conversation))
    hires = _("For a company's hires, first set up the company. You can then invite them and see their reports.")
    is_here = conversation.agent == "onboarding"
    return buttons(
        f"{text} {hires}", *([] if is_here else [postback(_("Set up my company"), "start", agent="onboarding")])
    )
