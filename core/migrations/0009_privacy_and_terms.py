from hashlib import sha256

from django.db import migrations

STARTING_TEXTS = {
    "713ab50aa1657c46991a00942228dc7e8a43cf8a506f353865c0dd65aee889c2",  # privacy: accounts keep no name
    "5c53aaa16e331186de4ae7e24d7dfb696602497839ece533761b3fc04e0d9655",  # terms: every price includes tax
}


def drop_unedited_policies(apps, schema_editor):
    """They say what no longer holds. Today's starting texts take their place once the migrations have run."""
    for policy in apps.get_model("core", "Policy").objects.all():
        if sha256(policy.text.encode()).hexdigest() in STARTING_TEXTS:
            policy.delete()


class Migration(migrations.Migration):
    dependencies = [("core", "0008_widget")]

    operations = [migrations.RunPython(drop_unedited_policies, migrations.RunPython.noop)]
