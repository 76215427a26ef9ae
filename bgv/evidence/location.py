"""The candidate's location and photos, from their own door. They support an address and cannot prove one."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from bgv.evidence.recording import add_evidence
from bgv.failure import NotNow
from bgv.models import Attachment, Check, Evidence, Outcome, Question, Task
from bgv.places import distance_from_pin_code
from bgv.reports.distances import NEAR_KM, describe_location
from bgv.states import State
from chat.replies import Button, link
from chat.turns import Turn
from core.languages import in_english

COARSEST_M = 1000  # a guess from the network, or a phone set to "approximate", is coarser
MOST_TRIES = 3


@dataclass(frozen=True)
class Position:
    latitude: float
    longitude: float
    accuracy: float  # in metres
    reading: int  # the browser's timestamp for it, which tells a second reading from a form sent twice


def location_url(check: Check) -> str:
    return reverse("bgv:location", args=[check.task.conversation_id, check.pk])


def locations_of(check: Check) -> list[dict[str, Any]]:
    return [each.location for each in check.evidence.filter(method=Evidence.Method.LOCATION) if each.location]


def is_located_since(question: Question) -> bool:
    return question.about.evidence.filter(method=Evidence.Method.LOCATION, recorded_at__gte=question.asked_at).exists()


def takes_location(check: Check) -> bool:
    task = check.task
    is_open = task.state == State.VERIFICATION_IN_PROGRESS and check.round == task.round and not check.is_decided
    return bool(is_open and check.type.home_pin_code(check) and task.consent and len(locations_of(check)) < MOST_TRIES)


def check_to_locate(task: Task) -> Check | None:
    return next(filter(takes_location, task.checks.undecided()), None)


def location_offer(task: Task) -> tuple[str, list[Button]]:
    """A sentence and a button for the chat's progress message, while a location would help."""
    check = check_to_locate(task)
    if check is None:
        return "", []
    distances = [each["distance_km"] for each in locations_of(check)]
    if not distances:
        text = _(
            "To help the address check, share your location and a photo from your door: "
            "press “Confirm my address” on your phone."
        )
    elif (distances[-1] or 0) > NEAR_KM:
        text = _(
            "Your location was not close to your PIN code's post offices. If you were not at home, try again there."
        )
    else:
        return "", []
    return f"\n\n{text}", [link(_("Confirm my address"), location_url(check))]


def share_location(turn: Turn, check: Check, position: Position, photos: Sequence[Attachment]) -> None:
    check = turn.conversation.task.all_checks.get(pk=check.pk)
    if any(each["reading"] == position.reading for each in locations_of(check)):
        return
    if not takes_location(check):
        raise NotNow(_("Your location is no longer needed."))
    pin_code = check.type.home_pin_code(check)
    distance = distance_from_pin_code(pin_code, position.latitude, position.longitude)
    with in_english():
        remarks = describe_location(distance, pin_code)
    add_evidence(
        turn,
        check,
        Evidence.Method.LOCATION,
        remarks=remarks,
        location=asdict(position) | {"distance_km": distance},
        suggests=Outcome.VERIFIED if distance is not None and distance <= NEAR_KM else Outcome.UNABLE_TO_VERIFY,
        attachments=photos,
    )
    turn.acknowledge(_("Thanks. Your location and photos are with the checker."))
    turn.next_step()
