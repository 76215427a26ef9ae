# ruff: noqa: F401
from bgv.models.checks import Check, Order, Outcome
from bgv.models.evidence import Attachment, Evidence, FakeUniversity
from bgv.models.invoices import Numbering, TaxDocument
from bgv.models.packages import Package
from bgv.models.partners import ApiKey, Partner, Scope
from bgv.models.payments import BankTransfer, Payment, Receipt, Refund, Restore, SandboxLink
from bgv.models.photos import PhotoLink
from bgv.models.questions import Question
from bgv.models.reports import Dispute, IssuedPdf, Report, ShareLink
from bgv.models.sources import Mailbox, Source, SourceRequest
from bgv.models.tasks import Consent, Document, Task
