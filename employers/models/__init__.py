# ruff: noqa: F401
from employers.models.batches import Batch, Hire, Row, Sheet
from employers.models.credit import LedgerEntry
from employers.models.integrations import ClientKey, ClientWebhook, OrderReference
from employers.models.invitations import ErasedAddress, Invitation, InvitationLink
from employers.models.organisations import Member, Organisation
from employers.models.updates import Subscription, Update, UpdateEmail
