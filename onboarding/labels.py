"""The words of ours that are stored with a profile.

They are stored in English, so that claims compare alike, and staff and programs read the same, whatever language the
conversation has or had. They are translated only as they are shown.
"""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ClaimLabel(TextChoices):
    """What stands before the colon in "Phone: 0821 234 5678"."""

    BASED_IN = "Based in", _("Based in")
    CONTACT_PERSON = "Contact person", _("Contact person")
    DIRECT_PHONE = "Direct phone", _("Direct phone")
    DIRECT_EMAIL = "Direct email", _("Direct email")
    ADDRESS = "Address", _("Address")
    EMAIL = "Email", _("Email")
    PHONE = "Phone", _("Phone")
    WEBSITE = "Website", _("Website")
    WE_OFFER = "We offer", _("We offer")
    WE_ALSO_OFFER = "We also offer", _("We also offer")
    MARKETS = "Markets", _("Markets")
    STRENGTHS = "Strengths", _("Strengths")
    CUSTOMERS = "Customers and partners", _("Customers and partners")

    def before(self, value: object) -> str:
        return f"{self.value}: {value}"


class SourceLabel(TextChoices):
    PERSON = "You told us", _("You told us")
    OWN_TEXT = "Your own text", _("Your own text")


def translate_claim(text: str) -> str:
    """Only its label: the rest is in the company's own words."""
    label, colon, value = text.partition(": ")
    return f"{ClaimLabel(label).label}: {value}" if colon and label in ClaimLabel.values else text


def translate_source(label: str) -> str:
    return str(SourceLabel(label).label) if label in SourceLabel.values else label
