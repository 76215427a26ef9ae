"""How the queues are arranged in the sidebar."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Group:
    """One entry in the sidebar. Its queues are the tabs of a page."""

    title: StrOrPromise
    icon: str
    slugs: Sequence[str]
    is_technical: bool = False


GROUPS = [
    Group(_("People"), "support_agent", ["people", "disputes", "names", "partner-names", "organisations"]),
    Group(_("Checks"), "fact_check", ["checks", "approvals", "reviews", "mismatches", "overdue", "waiting"]),
    Group(_("Money"), "currency_exchange", ["refunds", "credit-refunds", "delayed-refunds", "recovered"]),
    Group(_("Orders"), "pause_circle", ["unstarted", "held", "orders", "recalls"], is_technical=True),
    Group(_("Jobs and webhooks"), "error", ["jobs", "deliveries"], is_technical=True),
]
# The others are listed only while they hold work: most belong to a failure, or to a service that may not be in use.
ALWAYS_LISTED = {"people", "disputes", "checks", "approvals", "reviews", "waiting"}
