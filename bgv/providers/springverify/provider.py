"""SpringVerify gives one status and one PDF for a whole order. Staff read the PDF and record each outcome."""

from collections.abc import Iterator

from django.conf import settings
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.models import Order
from bgv.providers import Provider, StoreAnswer, register
from bgv.providers.springverify.client import springverify
from bgv.providers.springverify.status import FINAL, NAME, webhook
from chat.turns import Turn
from core.errors import ServiceError
from core.service_tests import Result, Verdict


@register
class SpringVerifyProvider(Provider):
    name, label = NAME, "SpringVerify"
    credit = gettext_lazy("%(provider)s, as recorded by %(staff)s")
    bills = needs_email = needs_phone = needs_recall = True
    final_statuses = FINAL
    required_settings = ("SPRINGVERIFY_TOKEN", "SPRINGVERIFY_PACKAGE_ID", "SPRINGVERIFY_SUBTYPE_ID")
    urls = [path("webhooks/springverify/", webhook, name="springverify-webhook")]

    def is_test(self) -> bool:
        return settings.SPRINGVERIFY_TEST

    def order(self, order: Order) -> StoreAnswer:
        task = order.task
        candidate_id = springverify().add_candidate(
            reference=order.pk.hex, name=task.name, email=task.email, phone=task.phone
        )

        def store(turn: Turn, order: Order) -> None:
            order.provider_reference = str(candidate_id)
            order.save()
            if order.status != Order.Status.RECALLED:
                turn.say(_("SpringVerify, who make these checks for us, will email you a form. Please fill it in."))

        return store

    def cannot_check(self, kind: str) -> str:
        return "is not sent the details that a court search needs" if kind == "court" else ""

    def setting_problems(self) -> Iterator[str]:
        try:
            springverify()
        except ValueError as error:
            yield f"SPRINGVERIFY_BASE_URL is wrong: {error}"

    def self_test(self) -> Iterator[Result]:
        yield try_springverify() if settings.SPRINGVERIFY_TOKEN else Result(self.label, Verdict.NOT_SET_UP)


def try_springverify() -> Result:
    try:
        account = springverify().check_credentials()
    except ServiceError as error:
        return Result("SpringVerify", Verdict.FAILED, str(error))
    balance = account.credit_balance
    credit = "not given" if balance is None else f"{balance:,.2f}".removesuffix(".00")
    required = "no, and Vouchdesk sends none. Ask SpringVerify to make it optional"
    resume = {True: "yes", False: required, None: "not given"}[account.is_resume_optional]
    can_order = account.is_resume_optional is not False and (balance is None or balance > 0)
    explanation = f"credit_balance: {credit}. is_resume_optional: {resume}."
    return Result("SpringVerify", Verdict.OK if can_order else Verdict.FAILED, explanation)
