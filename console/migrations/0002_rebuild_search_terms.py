from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_progress(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Terms are spelt another way now. The indexer starts again from the first message, and replaces them."""
    apps.get_model("console", "SearchProgress").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("console", "0001_initial")]

    operations = [migrations.RunPython(forget_progress, forget_progress)]
