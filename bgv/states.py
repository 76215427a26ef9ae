from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from chat.machine import StateMachine


class State(TextChoices):
    INIT = "INIT", _("Starting")
    PAN_UPLOAD_REQUESTED = "PAN_UPLOAD_REQUESTED", _("PAN card needed")
    PAN_UPLOADED = "PAN_UPLOADED", _("Your details")
    AWAITING_PAYMENT = "AWAITING_PAYMENT", _("Awaiting payment")
    PAYMENT_COMPLETED = "PAYMENT_COMPLETED", _("Paid")
    VERIFICATION_IN_PROGRESS = "VERIFICATION_IN_PROGRESS", _("Checks under way")
    REPORT_READY = "REPORT_READY", _("Report ready")
    COMPLETED = "COMPLETED", _("Completed")
    ERROR = "ERROR", _("Held up")
    CANCELLED = "CANCELLED", _("Cancelled")


WAYS_OUT = {State.INIT, State.ERROR, State.CANCELLED}
CHECKING = {State.PAYMENT_COMPLETED, State.VERIFICATION_IN_PROGRESS}
RESUMABLE = {State.PAN_UPLOADED, State.AWAITING_PAYMENT, *CHECKING}
REPORTED = {State.REPORT_READY, State.COMPLETED}

MACHINE = StateMachine(
    states=State,
    initial=State.INIT,
    transitions={
        State.INIT: {State.PAN_UPLOAD_REQUESTED, State.CANCELLED},
        State.PAN_UPLOAD_REQUESTED: {State.PAN_UPLOADED, *WAYS_OUT},
        State.PAN_UPLOADED: {State.AWAITING_PAYMENT, State.PAN_UPLOAD_REQUESTED, *WAYS_OUT},
        State.AWAITING_PAYMENT: {State.PAYMENT_COMPLETED, State.PAN_UPLOADED, *WAYS_OUT},
        # Back to AWAITING_PAYMENT when the money is returned before the checks have been ordered.
        State.PAYMENT_COMPLETED: {State.VERIFICATION_IN_PROGRESS, State.AWAITING_PAYMENT, *WAYS_OUT},
        State.VERIFICATION_IN_PROGRESS: {State.REPORT_READY, *WAYS_OUT},
        State.REPORT_READY: {State.COMPLETED},
        State.COMPLETED: set(),
        State.ERROR: {State.PAN_UPLOAD_REQUESTED, *RESUMABLE, State.INIT, State.CANCELLED},
        State.CANCELLED: set(),
    },
    final={State.COMPLETED, State.CANCELLED},
)
