from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from bgv.check_types import CheckType, register
from bgv.forms.claims import ClaimForm
from bgv.models import Task
from bgv.places import find_state
from bgv.topics import task_topic, without_check


class AddressForm(ClaimForm):
    kind = "address"

    street = forms.CharField(label=_("House and street"), max_length=300)
    city = forms.CharField(label=_("Town or city"), max_length=100)
    state = forms.CharField(label=_("State"), max_length=100)
    pin_code = forms.RegexField(
        r"^[1-9][0-9]{2} ?[0-9]{3}\Z",
        strip=True,
        label=_("PIN code"),
        error_messages={"invalid": _("A PIN code has six digits.")},
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "postal-code"}),
    )

    def clean_state(self) -> str:
        typed = self.cleaned_data["state"]
        if state := find_state(typed):
            return state
        is_in_another_script = any(map(str.isalpha, typed)) and not slugify(typed)
        if is_in_another_script or (self.conversation.task.simulated and "simulate" in typed.casefold()):
            return typed
        raise ValidationError(_("Please give an Indian state or union territory, such as Karnataka."))


@register
class Address(CheckType):
    kind, form = AddressForm.kind, AddressForm
    label = _("Address")
    position = 20
    accepted_proofs = _("a utility bill, rent agreement, passport or voter ID")
    question = _("Where do you live now?")
    answered = _("Gave my address")
    sample_claim = {"street": "12 Sample Road", "city": "Pune", "state": "Maharashtra", "pin_code": "411001"}
    change_examples = ["change/address"]


@task_topic("home_visit", _("Will someone come to my home?"))
def home_visit(task: Task) -> str:
    if reason := without_check(task, Address.kind):
        return reason
    visit = _("I arrange no visit, but the checker chooses how to confirm an address, so I can't rule one out.")
    if task.simulated:
        visit = _("Nobody will come, since the checks here are simulated.")
    advice = _("Give the address where you live now, even if it is rented or shared. It helps to add %s.")
    return f"{visit} {advice % Address.accepted_proofs}"
