from hashlib import sha256

from django.db import migrations

STARTING_TEXT = "233c3d3b356cd8a3eaa777a584e84b0e3ffd1764731564be8ad58bfd7bece19f"


def drop_unedited_refund_policy(apps, schema_editor):
    """It states terms that no longer hold. Today's starting text takes its place once the migrations have run."""
    for policy in apps.get_model("core", "Policy").objects.filter(kind="refunds"):
        if sha256(policy.text.encode()).hexdigest() == STARTING_TEXT:
            policy.delete()


class Migration(migrations.Migration):
    dependencies = [("core", "0002_job_size")]

    operations = [migrations.RunPython(drop_unedited_refund_policy, migrations.RunPython.noop)]
