from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_employee_ids(apps: Any, schema_editor: Any) -> None:
    """An erased task has no invited address, and gets nothing back."""
    invitations = apps.get_model("employers", "Invitation").objects.filter(task__isnull=False).exclude(employee_id="")
    tasks = apps.get_model("bgv", "Task").objects.filter(pk__in=invitations.values("task")).exclude(invited_email="")
    tasks.update(employee_id=Subquery(invitations.filter(task=OuterRef("pk")).values("employee_id")[:1]))


class Migration(migrations.Migration):
    dependencies = [("employers", "0006_drop_name_check"), ("bgv", "0020_task_employee_id")]

    operations = [migrations.RunPython(copy_employee_ids, migrations.RunPython.noop)]
