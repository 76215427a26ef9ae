"""What a report says of a location that the candidate shared."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

NEAR_KM = 5  # 78% of post offices are this close to another of their own PIN code
CAVEAT = gettext_lazy(
    "The candidate's own device gave the location and the photos, and both can be faked. At best they show that the "
    "candidate was in the PIN code's area on that day. They do not show which house it was, or that they live there. "
    "It was not a visit."
)


def describe_location(distance: float | None, pin_code: str) -> dict[str, str]:
    return {_("Location"): describe_distance(distance, pin_code), _("What this shows"): str(CAVEAT)}


def describe_distance(distance: float | None, pin_code: str) -> str:
    """For the report, so it is too coarse to say where the candidate was."""
    if distance is None:
        text = _("It could not be compared: India Post's directory gives no position for PIN code %(pin_code)s.")
    elif distance <= NEAR_KM:
        text = _("Within %(km)d km of a post office of PIN code %(pin_code)s.")
    else:
        text = _("More than %(km)d km from every listed post office of PIN code %(pin_code)s.")
    return text % {"km": NEAR_KM, "pin_code": pin_code}
