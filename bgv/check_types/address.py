from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.urls import reverse_lazy
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from bgv.check_types import CheckType, register
from bgv.checks.routing import configured_provider
from bgv.emails import email_candidate
from bgv.evidence.location import check_to_locate
from bgv.forms.claims import ClaimForm
from bgv.models import Check, Task
from bgv.places import find_pin_code, find_state
from bgv.registry import SANDBOX, STAFF
from bgv.signals import task_moved
from bgv.states import State
from bgv.topics import task_topic, without_check
from chat.models import Transition
from core.digits import in_ascii_digits


class PinCodeField(forms.RegexField):
    def to_python(self, value: Any) -> str:
        return in_ascii_digits(super().to_python(value) or "").replace(" ", "")


class AddressForm(ClaimForm):
    kind = "address"

    street = forms.CharField(label=_("House and street"), max_length=300)
    pin_code = PinCodeField(
        r"^[1-9][0-9]{5}\Z",
        strip=True,
        label=_("PIN code"),
        error_messages={"invalid": _("A PIN code has six digits.")},
        widget=forms.TextInput(
            attrs={
                "inputmode": "numeric",
                "autocomplete": "postal-code",
                "data-pin-codes": reverse_lazy("bgv:pin-code"),
            }
        ),
    )
    city = forms.CharField(label=_("Town or city"), max_length=100)
    district = forms.CharField(label=_("District"), max_length=100, required=False, help_text=_("Optional."))
    state = forms.CharField(
        label=_("State"), max_length=100, required=False, help_text=_("Filled in from the PIN code.")
    )

    def clean_state(self) -> str:
        typed = self.cleaned_data["state"]
        if not typed:
            return ""
        if state := find_state(typed):
            return state
        is_in_another_script = any(map(str.isalpha, typed)) and not slugify(typed)
        if is_in_another_script or (self.conversation.task.simulated and "simulate" in typed.casefold()):
            return typed
        raise ValidationError(_("Please give an Indian state or union territory, such as Karnataka."))

    def clean(self) -> None:
        """What the person wrote stands, even against the directory, which can be out of date."""
        data = self.cleaned_data
        place = find_pin_code(data.get("pin_code", ""))
        if place and data.get("state") in ("", *place.states):
            data |= {name: value for name, value in place.sole_values.items() if not data.get(name)}
        if "pin_code" in data and data.get("state") == "":
            self.add_error("state", _("Please give the state: I can't tell it from that PIN code."))
        super().clean()


@register
class Address(CheckType):
    kind, form = AddressForm.kind, AddressForm
    label = _("Address")
    position = 20
    most = 3
    accepted_proofs = _("a utility bill, rent agreement, passport or voter ID")
    question = _("Where do you live now?")
    next_question = _("Where did you live before that?")
    no_more = _("No other address")
    answered = _("Gave my address")
    sample_claim = {"street": "12 Sample Road", "city": "Pune", "state": "Maharashtra", "pin_code": "411001"}
    change_examples = ["change/address"]
    notice = _(
        "For an address you may choose to share your location and photos of your door, which only our staff see."
    )

    def flags(self, check: Check) -> Iterator[str]:
        claim = check.claim
        place = find_pin_code(claim.get("pin_code", ""))
        if claim and place is None:
            yield f"PIN code {claim['pin_code']} is not in India Post's directory."
        elif place and find_state(claim["state"]) not in (None, *place.states):
            yield f"PIN code {claim['pin_code']} is in {', '.join(place.states)}, and not in {claim['state']}."

    def home_pin_code(self, check: Check) -> str:
        """Only for where they live now, and only if our own staff will look at the location."""
        is_rehearsed = check.provider == SANDBOX and "simulate source" in str(check.claim).casefold()
        return (
            check.claim.get("pin_code", "") if check.number == 1 and (check.provider == STAFF or is_rehearsed) else ""
        )


@receiver(task_moved)
def ask_for_location(task: Task, transition: Transition, **signal: Any) -> None:
    """By email as well as in the chat, since it has to be done on a phone and at home."""
    if transition.source == State.PAYMENT_COMPLETED and check_to_locate(task):
        email_candidate(task, "share_location")


@task_topic("home_visit", _("Will someone come to my home?"))
def home_visit(task: Task) -> str:
    if reason := without_check(task, Address.kind):
        return reason
    visit = _("I arrange no visit, but the checker chooses how to confirm an address, so I can't rule one out.")
    if task.simulated:
        visit = _("Nobody will come, since the checks here are simulated.")
    advice = _("Give the address where you live now, even if it is rented or shared. It helps to add %s.")
    offer = _("Once the checks begin, you can share your location and a photo of your door.")
    is_offered = not task.simulated and configured_provider(Address.kind) == STAFF
    return f"{visit} {advice % Address.accepted_proofs} {offer if is_offered else ''}".strip()
