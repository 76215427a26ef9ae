from django.db import migrations, models

from bgv.models.reports import new_code


def give_codes(apps, schema_editor):
    reports = apps.get_model("bgv", "Report").objects.using(schema_editor.connection.alias)
    for pk in list(reports.filter(code=None).values_list("pk", flat=True)):
        reports.filter(pk=pk).update(code=new_code())


class Migration(migrations.Migration):
    atomic = False  # PostgreSQL may refuse to alter a table in the transaction that updated its rows
    dependencies = [("bgv", "0014_report_codes_copies_and_links")]

    operations = [
        migrations.RunPython(give_codes, migrations.RunPython.noop, atomic=True),
        migrations.AlterField("report", "code", models.CharField(default=new_code, max_length=29, unique=True)),
    ]
