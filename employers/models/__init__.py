from employers.models.batches import Batch, Row
from employers.models.credit import LedgerEntry
from employers.models.invitations import Invitation, InvitationLink
from employers.models.organisations import Member, Organisation

__all__ = ["Batch", "Invitation", "InvitationLink", "LedgerEntry", "Member", "Organisation", "Row"]
