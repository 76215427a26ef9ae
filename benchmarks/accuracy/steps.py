"""How a person reaches each step: by buttons and forms, so that it does not depend on what is being measured."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from django.test import override_settings

from bgv.steps.staff import ask_for_more
from onboarding.details import DETAILS
from tests.bgv.journey import ADDRESS, Candidate, by_staff
from tests.dialogue import Person
from tests.onboarding.founders import ASHA, confirming
from tests.standins.website import Website


def asked_for(detail: str) -> Person:
    known = ASHA | {"company_website": "https://kaveri.example"}
    return Person("onboarding", {name: known[name] for name in takewhile(lambda name: name != detail, DETAILS)})


def researched(site: Website | None = None) -> Person:
    return confirming(site).presses("Yes, that's right").waits()


def reviewing() -> Person:
    with Website() as site, override_settings(OUTBOUND_ALLOW_LOOPBACK=True):
        return researched(site)


def being_checked() -> Candidate:
    return Candidate().reaches_pay_now().pays_in_sandbox().waits()


def asked_by_checker() -> Candidate:
    return by_staff(being_checked(), ask_for_more, "employment", question="When did you leave Kestrel Logistics?")


STEPS: dict[str, Callable[[], Person]] = {
    "start": Person,
    **{detail: partial(asked_for, detail) for detail in DETAILS},
    "confirm": confirming,
    "interview": researched,
    "review": reviewing,
    "approved": lambda: reviewing().presses("Approve"),
    "card": Candidate,
    "identity": lambda: Candidate().types_the_card(),
    "employment": lambda: Candidate().types_the_card().confirms().submits("address", **ADDRESS),
    "payment": lambda: Candidate().reaches_pay_now(),
    "checks": being_checked,
    "checker": asked_by_checker,
    "report": lambda: Candidate().gets_a_report(),
    "cancelled": lambda: Candidate().submits("cancel").presses("Yes, cancel"),
}
