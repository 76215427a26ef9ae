"""How far the people who started in a window got. A step counts once it was reached, whatever happened later."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.db.models import Case, IntegerField, OuterRef, Subquery, When
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from chat.agents import Agent
from chat.models import Conversation, Transition

CANCELLED = "CANCELLED"


@dataclass(frozen=True)
class Journey:
    furthest: int
    is_cancelled: bool
    took: timedelta | None


@dataclass(frozen=True)
class Stage:
    label: StrOrPromise
    reached: int
    cancelled: int  # of those who got no further
    still_here: int

    @property
    def went_on(self) -> int:
        return self.reached - self.cancelled - self.still_here


@dataclass(frozen=True)
class Funnel:
    agent: Agent
    stages: list[Stage]
    times: list[timedelta]  # shortest first

    @property
    def started(self) -> int:
        return self.stages[0].reached

    @property
    def finished(self) -> int:
        return self.stages[-1].reached

    @property
    def cancelled(self) -> int:
        return sum(stage.cancelled for stage in self.stages)

    @property
    def still_open(self) -> int:
        return sum(stage.still_here for stage in self.stages)

    @property
    def median_time(self) -> str:
        return self.time_within(0.5)

    @property
    def slow_time(self) -> str:
        return self.time_within(0.9)

    def time_within(self, share: float) -> str:
        return show_duration(self.times[ceil(share * len(self.times)) - 1]) if self.times else "–"


def show_duration(duration: timedelta) -> str:
    seconds = duration.total_seconds()
    for unit, size in [(_("%.1f days"), 86400), (_("%.1f h"), 3600), (_("%.0f min"), 60)]:
        if seconds >= size:
            return unit % (seconds / size)
    return _("%.0f s") % seconds


def journeys_of(agent: Agent, since: datetime) -> list[Journey]:
    transitions = Transition.objects.filter(conversation=OuterRef("pk"))
    finishes = transitions.filter(target__in=set(agent.machine.final) - {CANCELLED}).order_by("pk")
    step_number = Case(
        *(When(target__in=step.states, then=number) for number, step in enumerate(agent.steps)),
        default=0,
        output_field=IntegerField(),
    )
    rows = Conversation.objects.filter(created_at__gte=since, agent=agent.id).values_list(
        "state",
        "created_at",
        Subquery(transitions.annotate(step=step_number).order_by("-step").values("step")[:1]),
        Subquery(finishes.values("created_at")[:1]),
    )
    return [
        Journey(len(agent.steps), False, finished_at - started_at)
        if finished_at
        else Journey(furthest or 0, state == CANCELLED, None)
        for state, started_at, furthest, finished_at in rows
    ]


def funnel_of(agent: Agent, since: datetime) -> Funnel:
    journeys, stages = journeys_of(agent, since), []
    for number, label in enumerate([*(step.label for step in agent.steps), _("Finished")]):
        stopped = [each.is_cancelled for each in journeys if each.furthest == number and each.took is None]
        reached = sum(each.furthest >= number for each in journeys)
        stages.append(Stage(label, reached, stopped.count(True), stopped.count(False)))
    return Funnel(agent, stages, sorted(each.took for each in journeys if each.took is not None))
