# ruff: noqa: F401
from bgv.models.checks import Check, Dispute, Order, Outcome, Question, Report
from bgv.models.packages import Package
from bgv.models.partners import ApiKey, Partner, Scope
from bgv.models.payments import Payment, Receipt, Refund, Restore, SandboxLink
from bgv.models.tasks import Consent, Document, Task
