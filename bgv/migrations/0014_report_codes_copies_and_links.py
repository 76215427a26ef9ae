import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import core.encryption


class Migration(migrations.Migration):
    dependencies = [("bgv", "0013_steps_of_stored_checks")]

    operations = [
        migrations.AddField("report", "code", models.CharField(max_length=29, null=True)),
        migrations.AddField(
            "report",
            "full_content",
            core.encryption.EncryptedField(help_text="With the sources' names and answers, if there are any.", null=True),
        ),
        migrations.AlterField(
            "report", "content", core.encryption.EncryptedField(default=dict, help_text="The candidate's copy.")
        ),
        migrations.CreateModel(
            "IssuedPdf",
            [
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("report", models.ForeignKey("bgv.report", django.db.models.deletion.CASCADE, related_name="pdfs")),
            ],
        ),
        migrations.CreateModel(
            "ShareLink",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("recipient", core.encryption.EncryptedField(help_text="The person's own note of whom it is for.")),
                ("token", core.encryption.EncryptedField(help_text="Kept so that the person can copy the link again.")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "consent",
                    models.ForeignKey("bgv.consent", django.db.models.deletion.CASCADE, related_name="share_links"),
                ),
            ],
        ),
    ]
