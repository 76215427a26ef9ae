# ruff: noqa: F401

from core.models.audit import AuditEntry, SentForm
from core.models.brand import Brand
from core.models.email import Email
from core.models.installation import Installation
from core.models.jobs import Job
from core.models.policies import Policy
from core.models.users import EmailCode, SignInLink, User
from core.models.webhooks import Delivery, Endpoint, IncomingWebhook
from core.models.widget import HandOff, WidgetSite
