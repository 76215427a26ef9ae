from typing import Any

from django.db import migrations


def add_default_package(apps: Any, schema_editor: Any) -> None:
    apps.get_model("bgv", "Package").objects.create(
        name="Standard",
        check_kinds=["pan", "address", "employment", "education"],
        price=49900,
        fewest_days=2,
        most_days=3,
        is_default=True,
    )


class Migration(migrations.Migration):
    dependencies = [("bgv", "0001_initial")]
    operations = [migrations.RunPython(add_default_package, migrations.RunPython.noop)]
