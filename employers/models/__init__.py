# ruff: noqa: F401
from employers.models.batches import Batch, Hire, Row, Sheet
from employers.models.credit import LedgerEntry
from employers.models.invitations import ErasedAddress, Invitation, InvitationLink
from employers.models.organisations import Member, Organisation
