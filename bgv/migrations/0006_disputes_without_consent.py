from typing import Any

from django.db import migrations, models
from django.utils import timezone


def take_back_disputes_without_consent(apps: Any, schema_editor: Any) -> None:
    """Staff cannot open those reports, so nobody could answer them. Withdrawing consent now does the same."""
    consents = apps.get_model("bgv", "Consent").objects.filter(task=models.OuterRef("task"), withdrawn_at=None)
    stranded = apps.get_model("bgv", "Dispute").objects.filter(~models.Exists(consents), resolved_at=None)
    stranded.update(is_withdrawn=True, resolved_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("bgv", "0005_repayments_and_restores")]
    operations = [migrations.RunPython(take_back_disputes_without_consent, migrations.RunPython.noop)]
