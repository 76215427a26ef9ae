from bgv.models.checks import Check, Dispute, Order, Outcome, Question, Report
from bgv.models.packages import CheckKind, Package
from bgv.models.partners import ApiKey, Partner, Scope
from bgv.models.payments import Payment, Receipt, Refund, Restore, SandboxLink
from bgv.models.tasks import Consent, Document, Task

__all__ = [
    "ApiKey",
    "Check",
    "CheckKind",
    "Consent",
    "Dispute",
    "Document",
    "Order",
    "Outcome",
    "Package",
    "Partner",
    "Payment",
    "Question",
    "Receipt",
    "Refund",
    "Report",
    "Restore",
    "SandboxLink",
    "Scope",
    "Task",
]
