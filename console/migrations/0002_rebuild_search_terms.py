from django.db import migrations


def forget_progress(apps, schema_editor):
    """Terms are spelt another way now. The indexer starts again from the first message, and replaces them."""
    apps.get_model("console", "SearchProgress").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("console", "0001_initial")]

    operations = [migrations.RunPython(forget_progress, forget_progress)]
