"""Money, outcomes, cost and health. What is simulated is never added to what is real."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Case, Count, F, Min, When
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.routing import provider_for
from bgv.models import Check, Outcome, Receipt, Refund, Task
from bgv.money import CURRENCY, format_amount
from bgv.payments.gateways import current_gateway, is_simulating
from bgv.registry import kind_choices, providers
from console.dashboard.funnels import show_duration
from core.models import Job
from onboarding.models import ModelCall


def money_since(since: datetime) -> list[dict[str, Any]]:
    receipts = Receipt.objects.filter(created_at__gte=since)
    refunds = Refund.objects.filter(created_at__gte=since).exclude(status=Refund.Status.FAILED)
    taken = totals(receipts.values_list("simulated", "currency", "amount"))
    returned = totals(refunds.values_list("receipt__simulated", "receipt__currency", "amount"))
    return [
        {
            "simulated": simulated,
            "taken": format_amount(taken[simulated, currency], currency),
            "returned": format_amount(returned[simulated, currency], currency),
            "kept": format_amount(taken[simulated, currency] - returned[simulated, currency], currency),
        }
        for simulated, currency in sorted({(False, CURRENCY), *taken, *returned})
    ]


def totals(amounts: Iterable[tuple[bool, str, int]]) -> Counter[tuple[bool, str]]:
    sums: Counter[tuple[bool, str]] = Counter()
    for simulated, currency, amount in amounts:
        sums[simulated, currency] += amount
    return sums


def outcomes_since(since: datetime) -> list[tuple[Any, int, int]]:
    """Each outcome's label, with its count of real checks and of simulated ones."""
    checks = Check.objects.filter(task__in=Task.objects.filter(created_at__gte=since), round=F("task__round"))
    counts = Counter(checks.values_list("outcome", "task__simulated"))
    return [(label, counts[outcome, False], counts[outcome, True]) for outcome, label in Outcome.choices]


def gemini_cost_since(since: datetime) -> dict[str, Any]:
    calls = ModelCall.objects.filter(created_at__gte=since).values_list("conversation", "cost")
    costs: defaultdict[UUID | None, Decimal] = defaultdict(Decimal)
    for conversation, cost in calls:
        costs[conversation] += cost
    total = sum(costs.values())
    costs.pop(None, None)  # their conversations are gone
    mean = sum(costs.values()) / len(costs) if costs else 0
    return {"total": total, "onboardings": len(costs), "mean": mean, "most": max(costs.values(), default=0)}


def job_health() -> dict[str, Any]:
    """A job that was put off on purpose is not late until it is due."""
    now = timezone.now()
    since = Case(When(attempts__gt=0, then="created_at"), When(due_at__lte=now, then="due_at"))
    jobs = Job.objects.filter(status__in=Job.OPEN).aggregate(oldest=Min(since), count=Count(since))
    return {"count": jobs["count"], "age": show_duration(now - jobs["oldest"]) if jobs["oldest"] else "–"}


def services() -> list[tuple[Any, str, str]]:
    """Who would do the work now, and whether that is "real", "simulated" or "missing". Nothing is called."""
    email = (_("Mail server"), "real") if settings.EMAIL_URL else (_("Written to a folder"), "missing")
    gemini = [("Gemini", "Google", "real")] if settings.GEMINI_API_KEY else []
    return [(_("Email"), *email), *verification_services(), *gemini]


def verification_services() -> list[tuple[Any, str, str]]:
    gateway = current_gateway()
    status, new_task = "simulated" if is_simulating() else "real", Task(simulated=is_simulating())
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for kind, label in kind_choices():
        kinds[provider_for(new_task, kind)].append(str(label))
    checks = [
        (_("%s checks") % ", ".join(labels) if len(kinds) > 1 else _("All checks"), str(providers[name].label), status)
        for name, labels in kinds.items()
    ]
    payments = (gateway.name, status) if gateway else (_("Only clients' bank transfers"), "missing")
    return [(_("Payments"), *payments), *checks]
