from bgv.models import Report, Task
from core.audit import audit


def is_shared(task: Task) -> bool:
    consent = task.consent
    return bool(task.requester and consent and consent.recipient == task.requester)


def open_for_requester(task: Task, actor: str) -> Report | None:
    """The latest report, while the consent that names the requester is in force. The caller checks who is asking."""
    report = task.reports.order_by("version").last() if is_shared(task) else None
    if report:
        audit(actor, "report.opened", report, conversation_id=task.conversation_id)
    return report
