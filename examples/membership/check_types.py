"""A kind of check from outside `bgv`. See "Adding a check type" in docs/checks.md."""

from django import forms

from bgv.check_types import CheckType, register
from bgv.forms.claims import ClaimForm


class MembershipForm(ClaimForm):
    kind = "membership"

    number = forms.CharField(label="Membership number", max_length=20)


@register
class Membership(CheckType):
    kind, form = MembershipForm.kind, MembershipForm
    label = "Guild membership"
    accepted_proofs = "a membership card"
    question = "What is your guild membership number?"
    answered = "Gave my membership"
    sample_claim = {"number": "G-100"}
