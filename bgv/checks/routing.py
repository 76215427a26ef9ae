"""Who makes each of a task's checks."""

from django.conf import settings

from bgv.models import Partner, Task
from bgv.registry import PARTNER, SANDBOX, STAFF, providers


def configured_provider(kind: str) -> str:
    return settings.CHECK_PROVIDERS.get(kind, STAFF)


def partners_for(task: Task, kind: str) -> list[Partner]:
    """Those who may make this check. Once the person has consented, only those whom their notice named."""
    consent = task.consent
    named = consent.checkers.all() if consent else Partner.objects.all()
    return [each for each in named.filter(is_active=True, simulated=task.simulated) if kind in each.check_kinds]


def partner_for(task: Task, kind: str) -> Partner | None:
    """A simulated partner gets the checks of its own tasks, so that its engineer can test both roles."""
    if task.simulated and task.partner and task.partner in partners_for(task, kind):
        return task.partner
    return next(iter(partners_for(task, kind)), None) if configured_provider(kind) == PARTNER else None


def provider_for(task: Task, kind: str) -> str:
    """The configured one, unless it would mix the simulated with the real, or the person's consent did not name it."""
    configured, consent = configured_provider(kind), task.consent
    if partner_for(task, kind):
        return PARTNER
    is_allowed = configured != PARTNER and (consent is None or configured in consent.providers)
    if is_allowed and providers[configured].is_test() == task.simulated:
        return configured
    return SANDBOX if task.simulated else STAFF


def providers_for(task: Task) -> list[str]:
    return sorted({provider_for(task, kind) for kind in task.kinds} | assistants_for(task))


def assistants_for(task: Task) -> set[str]:
    """The providers that add evidence to others' checks, on the same conditions."""
    able = {name for name, each in providers.items() if each.assists(task) and each.is_test() == task.simulated}
    return able.intersection(consent.providers) if able and (consent := task.consent) else able


def is_made_outside(task: Task, kind: str) -> bool:
    """It is ordered from a service that deals with the candidate and the sources in its own way."""
    return providers[provider_for(task, kind)].bills
