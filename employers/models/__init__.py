from employers.models.batches import Batch
from employers.models.credit import LedgerEntry
from employers.models.invitations import ErasedAddress, Invitation, InvitationLink
from employers.models.organisations import Member, Organisation
from employers.models.rows import Row
from employers.models.sheets import Sheet

__all__ = [
    "Batch",
    "ErasedAddress",
    "Invitation",
    "InvitationLink",
    "LedgerEntry",
    "Member",
    "Organisation",
    "Row",
    "Sheet",
]
