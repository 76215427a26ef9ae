"""What a candidate is told of their partner's doings. It is here since `partners/` is left out of the catalogues."""

from django.utils.translation import gettext_lazy as _

SENT_CARD = _("%s has sent your PAN card.")
SENT_DOCUMENT = _("%s has sent your identity document.")
PAID = _("%s has paid for your verification, so there is nothing to pay here.")
NO_LONGER_NEEDED = _("%s no longer needs this verification.")
MESSAGE = _("A message from %(partner)s:\n\n%(text)s")
