"""One folder for each provider of checks. Other apps add theirs in a `providers` module: see docs/providers.md."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.models import Check, Order, Task
from bgv.registry import providers
from chat.turns import Turn
from core.operator import get_operator
from core.service_tests import Result

StoreAnswer = Callable[[Turn, Order], None]


@dataclass(frozen=True)
class GstRegistration:
    legal_name: str
    trade_name: str
    status: str  # such as Active or Cancelled
    address: str


class Provider:
    name: str  # stored with each check and order, and the value of <KIND>_PROVIDER
    label: StrOrPromise
    notice: StrOrPromise = _("%(provider)s makes checks for us.")  # its sentence in the consent notice
    credit: StrOrPromise = ""  # on the report, when staff record its result: "%(provider)s, as recorded by %(staff)s"
    bills = False  # it is ordered through `order`, and from then on cancelling brings no refund
    needs_email = False  # it writes to the candidate itself
    needs_phone = False
    needs_recall = False  # it has no call to cancel an order, so staff must tell it
    final_statuses: Sequence[str] = ()  # an order's `provider_status` after which undecided checks go to staff
    required_settings: tuple[str, ...] = ()
    urls: Sequence[URLPattern] = ()

    def credit_staff(self) -> str:
        """Whom the report names for an outcome that our staff recorded."""
        staff = _("%s staff") % get_operator().name
        return self.credit % {"provider": self.label, "staff": staff} if self.credit else staff

    def is_test(self) -> bool:
        """If so it gets only simulated tasks, and otherwise only real ones."""
        return False

    def assists(self, task: Task) -> bool:
        """Whether it adds evidence to checks that others make. If so the notice names it, and `start` is called."""
        return False

    def order(self, order: Order) -> StoreAnswer:
        """Makes the paid call, with no lock held. Returns the step that stores the answer under the lock."""
        raise NotImplementedError

    def start(self, turn: Turn) -> None:
        """Called under the lock once all of the task's checks are ordered."""

    def take_answer(self, turn: Turn, check: Check) -> None:
        """Called under the lock when the person, or a source, has answered about this check."""

    def cannot_check(self, kind: str) -> str:
        """Why not, if it cannot make this kind of check."""
        return ""

    def looks_up_gstins(self) -> bool:
        """Whether `look_up_gstin` is set up. Staff see its answer when they approve a client."""
        return False

    def look_up_gstin(self, gstin: str) -> GstRegistration | None:
        """Makes the paid call, with no lock held. None if the register has no such number."""
        raise NotImplementedError

    def setting_problems(self) -> Iterable[str]:
        """Each one stops the server from starting."""
        return ()

    def self_test(self) -> Iterable[Result]:
        """For `manage.py check_services`. It must order nothing."""
        return ()


def register(provider: type[Provider]) -> type[Provider]:
    providers[provider.name] = provider()
    return provider
