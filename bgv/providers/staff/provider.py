from django.utils.translation import gettext_lazy as _

from bgv.providers import Provider, register
from bgv.registry import STAFF


@register
class Staff(Provider):
    """Their checks wait in a queue in the admin."""

    name, label, notice = STAFF, _("Staff"), ""
