from django.db import migrations
from django.db.models import F

UNREPORTED = ["PAYMENT_COMPLETED", "VERIFICATION_IN_PROGRESS", "ERROR"]
ADVERSE = ["minor_discrepancy", "major_discrepancy", "unable_to_verify"]


def give_steps(apps, schema_editor):
    checks, questions = apps.get_model("bgv", "Check").objects, apps.get_model("bgv", "Question").objects
    checks.exclude(checked_at=None).update(step="final")
    questions.exclude(answered_at=None).update(closed_at=F("answered_at"))
    questions.filter(closed_at=None, about__step="final").update(closed_at=F("asked_at"))
    unanswered = questions.filter(closed_at=None)
    unanswered.exclude(about__provider__in=["partner", "sandbox"]).update(is_from_staff=True)
    for question in unanswered.order_by("asked_at").select_related("about"):
        check = question.about
        of_its_task = checks.filter(task=check.task_id, round=check.round, step="waiting").first()
        since = of_its_task.paused_at if of_its_task else question.asked_at
        checks.filter(pk=check.pk).update(step="waiting", resume_step="claimed", paused_at=since)


def hold_unreported_findings(apps, schema_editor):
    """They have reached nobody yet, so they too get their second review and the candidate's reply."""
    checks, entries = apps.get_model("bgv", "Check").objects, apps.get_model("core", "AuditEntry").objects
    for check in checks.filter(task__conversation__state__in=UNREPORTED, round=F("task__round"), outcome__in=ADVERSE):
        decisions = entries.filter(
            conversation_id=check.task.conversation_id, action="check.decided", target=f"bgv.check:{check.pk}"
        )
        check.pending = {
            "outcome": check.outcome,
            "finding": check.finding,
            "checked_by": check.checked_by,
            "decided_by": decisions.order_by("pk").values_list("actor", flat=True).last() or "",
            "checked_at": check.checked_at.isoformat(),
        }
        check.step, check.outcome, check.finding, check.checked_by, check.checked_at = "decided", "", None, "", None
        check.save()


class Migration(migrations.Migration):
    dependencies = [("bgv", "0012_check_steps"), ("core", "0007_clock")]

    operations = [
        migrations.RunPython(give_steps, migrations.RunPython.noop),
        migrations.RunPython(hold_unreported_findings, migrations.RunPython.noop),
    ]
