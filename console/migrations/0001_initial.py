import console.access.models
import core.encryption
import django.db.models.deletion
import django.utils.timezone
import django_otp.util
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('chat', '0001_initial'),
        ('core', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Dashboard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
            options={
                'managed': False,
                'default_permissions': ['view'],
            },
        ),
        migrations.CreateModel(
            name='Alert',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='alert', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('items', models.JSONField(help_text='What was waiting then, by queue and id.')),
                ('sent_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Dismissal',
            fields=[
                ('id', models.UUIDField(help_text="The record's own.", primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name='SearchProgress',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('message_id', models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Authenticator',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='The human-readable name of this device.', max_length=64)),
                ('confirmed', models.BooleanField(default=True, help_text='Is this device ready for use?')),
                ('throttling_failure_timestamp', models.DateTimeField(blank=True, default=None, help_text='A timestamp of the last failed verification attempt. Null if last attempt succeeded.', null=True)),
                ('throttling_failure_count', models.PositiveIntegerField(default=0, help_text='Number of successive failed attempts.')),
                ('key', core.encryption.EncryptedField(default=django_otp.util.random_hex)),
                ('recovery_codes', core.encryption.EncryptedField(default=console.access.models.new_recovery_codes)),
                ('last_step', models.BigIntegerField(default=-1, help_text='Keeps a code from being used twice.')),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='authenticator', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author', models.CharField(max_length=150)),
                ('text', core.encryption.EncryptedField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='chat.conversation')),
            ],
        ),
        migrations.CreateModel(
            name='Erasure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cause', models.CharField(choices=[('requested', 'The person asked'), ('abandoned', 'Abandoned'), ('expired', 'Its hold ended')], max_length=10)),
                ('sealed', core.encryption.EncryptedField(null=True)),
                ('erased_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('purge_at', models.DateTimeField(verbose_name='purge due')),
                ('purged_at', models.DateTimeField(null=True)),
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='erasure', to='chat.conversation')),
            ],
            options={
                'default_permissions': ('add', 'view'),
                'indexes': [models.Index(condition=models.Q(('purged_at', None)), fields=['purge_at'], name='erasure_due')],
            },
        ),
        migrations.CreateModel(
            name='SearchTerm',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=32)),
                ('started_at', models.DateTimeField(help_text="The conversation's, so that the newest matches come from the index.")),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='search_terms', to='chat.conversation')),
            ],
            options={
                'indexes': [models.Index(fields=['digest', 'started_at'], name='search_term')],
            },
        ),
    ]
