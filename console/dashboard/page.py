from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.agents import agents
from chat.understanding.loading import current_matcher
from console.dashboard import figures
from console.dashboard.funnels import funnel_of
from console.sidebar import grouped_queues

WINDOWS = ("7", "30", "90")  # in days


def add_dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """Everyone sees their own queues. The figures take a permission."""
    context |= {"title": _("Dashboard"), "groups": grouped_queues(request)}
    context["has_encoder"] = current_matcher().encoder is not None
    if not request.user.has_perm("console.view_dashboard"):
        return context
    days = request.GET["days"] if request.GET.get("days") in WINDOWS else "30"
    since = timezone.now() - timedelta(days=int(days))
    return context | {
        "days": days,
        "windows": WINDOWS,
        "funnels": [funnel_of(agent, since) for agent in agents.values()],
        "money": figures.money_since(since),
        "outcomes": figures.outcomes_since(since),
        "gemini": figures.gemini_cost_since(since),
        "jobs": figures.job_health(),
        "services": figures.services(),
    }
