import chat.models
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Conversation',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('reference', models.CharField(default=chat.models.new_reference, max_length=11, unique=True)),
                ('visitor', models.UUIDField(db_index=True, help_text='The browser or API client that owns it.')),
                ('token_epoch', models.PositiveIntegerField(default=0, help_text='Raising it revokes every bearer token.')),
                ('agent', models.CharField(blank=True, max_length=30)),
                ('state', models.CharField(blank=True, max_length=30)),
                ('details', models.JSONField(default=dict, help_text='What the agent has collected.')),
                ('asking', models.CharField(blank=True, max_length=30)),
                ('memory', models.JSONField(default=dict, help_text='Working notes that no client sees.')),
                ('last_seq', models.PositiveIntegerField(default=0)),
                ('step_seq', models.PositiveIntegerField(default=0, help_text='Buttons up to this message are spent.')),
                ('pending_seq', models.PositiveIntegerField(help_text='The message that a job is interpreting.', null=True)),
                ('work_id', models.BigIntegerField(help_text='The job that this state is waiting for.', null=True)),
                ('live_kind', models.CharField(blank=True, help_text='What that job is streaming.', max_length=30)),
                ('live_text', models.TextField(blank=True)),
                ('waiting_since', models.DateTimeField(help_text='Since when the person has waited for staff.', null=True)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('taken_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='taken_over', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='conversations', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'permissions': [('take_over_conversation', 'Can take over a conversation')],
            },
        ),
        migrations.CreateModel(
            name='Message',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seq', models.PositiveIntegerField(help_text='Counts from 1 in each conversation, with no gaps.')),
                ('role', models.CharField(choices=[('user', 'Person'), ('assistant', 'Assistant'), ('staff', 'Staff')], max_length=10)),
                ('type', models.CharField(choices=[('text', 'Text'), ('quick_replies', 'Quick Replies'), ('buttons', 'Buttons'), ('form', 'Form'), ('open_modal', 'Open Modal'), ('document', 'Document')], default='text', max_length=15)),
                ('text', models.TextField()),
                ('payload', models.JSONField(default=dict)),
                ('reply_to', models.PositiveIntegerField(help_text='The message that this one answers.', null=True)),
                ('client_id', models.CharField(blank=True, max_length=64)),
                ('owner_only', models.BooleanField(default=False, help_text='Staff may neither read nor search it.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='chat.conversation')),
            ],
        ),
        migrations.CreateModel(
            name='Transition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(blank=True, max_length=30, verbose_name='from')),
                ('target', models.CharField(max_length=30, verbose_name='to')),
                ('cause', models.CharField(max_length=60)),
                ('actor', models.CharField(max_length=200)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='time')),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='transitions', to='chat.conversation')),
            ],
        ),
        migrations.AddIndex(
            model_name='conversation',
            index=models.Index(fields=['state', 'created_at'], name='conversation_state'),
        ),
        migrations.AddIndex(
            model_name='conversation',
            index=models.Index(condition=models.Q(('waiting_since__isnull', False)), fields=['waiting_since'], name='conversation_waiting'),
        ),
        migrations.AddConstraint(
            model_name='message',
            constraint=models.UniqueConstraint(fields=('conversation', 'seq'), name='message_seq'),
        ),
        migrations.AddConstraint(
            model_name='message',
            constraint=models.UniqueConstraint(condition=models.Q(('client_id__gt', '')), fields=('conversation', 'client_id'), name='message_sent_once'),
        ),
    ]
