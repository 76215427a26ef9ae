"""Which gateway and providers the settings name, and which of them a task may use."""

from django.conf import settings

from bgv.adapters.cashfree import Cashfree
from bgv.adapters.gateway import Gateway
from bgv.adapters.razorpay import Razorpay
from bgv.adapters.springverify import SpringVerify
from bgv.models import Partner, Payment, Provider, Task
from bgv.sandbox.gateway import SandboxGateway
from core.errors import PermanentError


def current_gateway() -> Gateway | None:
    if settings.RAZORPAY_KEY_ID:
        return Razorpay(
            settings.RAZORPAY_KEY_ID,
            settings.RAZORPAY_KEY_SECRET,
            webhook_secrets=settings.RAZORPAY_WEBHOOK_SECRETS,
            base_url=settings.RAZORPAY_BASE_URL,
        )
    return SandboxGateway() if settings.SANDBOX else None


def is_simulating() -> bool:
    """No real money can be taken."""
    gateway = current_gateway()
    return gateway is None or gateway.is_test


def gateway_for(payment: Payment) -> Gateway:
    gateway = current_gateway()
    if gateway is None or (gateway.name, gateway.is_test) != (payment.gateway, payment.simulated):
        raise PermanentError(f"The {'test' if payment.simulated else 'live'} gateway for this payment is not set up")
    return gateway


def cashfree() -> Cashfree:
    return Cashfree(
        settings.CASHFREE_CLIENT_ID,
        settings.CASHFREE_CLIENT_SECRET,
        is_test=settings.CASHFREE_TEST,
        public_key=settings.CASHFREE_PUBLIC_KEY,
        base_url=settings.CASHFREE_BASE_URL,
    )


def springverify() -> SpringVerify:
    return SpringVerify(
        settings.SPRINGVERIFY_TOKEN,
        package_id=settings.SPRINGVERIFY_PACKAGE_ID,
        subtype_id=settings.SPRINGVERIFY_SUBTYPE_ID,
        is_test=settings.SPRINGVERIFY_TEST,
        webhook_secret=settings.SPRINGVERIFY_WEBHOOK_SECRET,
        base_url=settings.SPRINGVERIFY_BASE_URL,
    )


def is_test_provider(provider: str) -> bool:
    in_test: dict[str, bool] = {
        Provider.SANDBOX: True,
        Provider.CASHFREE: settings.CASHFREE_TEST,
        Provider.SPRINGVERIFY: settings.SPRINGVERIFY_TEST,
    }
    return in_test.get(provider, False)


def partners_for(task: Task, kind: str) -> list[Partner]:
    """Those who may make this check. Once the person has consented, only those whom their notice named."""
    consent = task.consent
    named = consent.checkers.all() if consent else Partner.objects.all()
    return [each for each in named.filter(is_active=True, simulated=task.simulated) if kind in each.check_kinds]


def partner_for(task: Task, kind: str) -> Partner | None:
    """A simulated partner gets the checks of its own tasks, so that its engineer can play both sides."""
    able = partners_for(task, kind)
    if task.simulated and task.partner in able:
        return task.partner
    return able[0] if able and settings.CHECK_PROVIDERS[kind] == Provider.PARTNER else None


def provider_for(task: Task, kind: str) -> Provider:
    """The configured one, unless it would mix the simulated with the real, or the person's consent did not name it."""
    configured, consent = Provider(settings.CHECK_PROVIDERS[kind]), task.consent
    if partner_for(task, kind):
        return Provider.PARTNER
    is_allowed = configured != Provider.PARTNER and (consent is None or configured in consent.providers)
    if is_allowed and is_test_provider(configured) == task.simulated:
        return configured
    return Provider.SANDBOX if task.simulated else Provider.STAFF


def providers_for(task: Task) -> set[Provider]:
    return {provider_for(task, kind) for kind in task.kinds}
