from django.utils.translation import gettext_lazy as _

from bgv.providers import Provider, register
from bgv.registry import STAFF
from bgv.sources.requests import contact_sources
from chat.turns import Turn


@register
class Staff(Provider):
    """Their checks go to a source where there is one, and otherwise wait in a queue in the admin."""

    name, label, notice = STAFF, _("Staff"), ""

    def start(self, turn: Turn) -> None:
        contact_sources(turn)
