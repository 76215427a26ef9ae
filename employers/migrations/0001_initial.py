import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('bgv', '0001_initial'),
        ('chat', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('status', models.CharField(choices=[('reading', 'Being read'), ('preview', 'Not confirmed yet'), ('paying', 'Awaiting payment'), ('sending', 'Being sent'), ('sent', 'Sent'), ('discarded', 'Discarded')], default='reading', max_length=10)),
                ('headings', models.JSONField(default=list, help_text='The columns that were read.')),
                ('may_repeat', models.BooleanField(default=False, help_text='Also invites people whose invitation has ended.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('payment', models.OneToOneField(help_text='The latest.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='batch', to='bgv.payment')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('name', models.CharField(max_length=150)),
                ('email', models.EmailField(db_index=True, max_length=254)),
                ('phone', models.CharField(blank=True, max_length=16)),
                ('employee_id', models.CharField(blank=True, max_length=60)),
                ('joining_date', models.DateField(null=True)),
                ('price', models.PositiveIntegerField(help_text='In paise, as the preview quoted it.')),
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('listed_email', models.EmailField(db_index=True, help_text='As the list had it, so that the list invites nobody again after a correction.', max_length=254)),
                ('status', models.CharField(choices=[('standing', 'Standing'), ('declined', 'Declined'), ('revoked', 'Revoked'), ('expired', 'Expired'), ('cancelled', 'Cancelled')], default='standing', max_length=10)),
                ('name_check', models.CharField(blank=True, choices=[('differs', 'The name on the card differs, and our staff are looking at it'), ('same_person', 'The name on the card differs, but our staff found it to be the same person'), ('other_person', 'Our staff could not match the card to the person invited')], db_index=True, max_length=12)),
                ('reminders_sent', models.PositiveSmallIntegerField(default=0)),
                ('remind_at', models.DateTimeField(db_index=True, null=True)),
                ('expires_at', models.DateTimeField(db_index=True)),
                ('moved_at', models.DateTimeField(default=django.utils.timezone.now, help_text='When it last came a step further.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='invitations', to='employers.batch')),
                ('package', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bgv.package')),
                ('task', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='invitation', to='bgv.task')),
            ],
            options={
                'permissions': [('review_name', "Can review a name that differs from the invitation's")],
            },
        ),
        migrations.CreateModel(
            name='InvitationLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('spent_at', models.DateTimeField(null=True)),
                ('invitation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='employers.invitation')),
            ],
        ),
        migrations.CreateModel(
            name='Organisation',
            fields=[
                ('simulated', models.BooleanField(editable=False)),
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('name', models.CharField(help_text='Staff approve it and consents name it, so it never changes.', max_length=200)),
                ('website', models.CharField(blank=True, max_length=500)),
                ('status', models.CharField(choices=[('pending', 'Awaiting approval'), ('approved', 'Approved'), ('refused', 'Refused')], db_index=True, default='pending', max_length=10)),
                ('decided_by', models.CharField(blank=True, help_text='Empty if the sandbox approved it.', max_length=200)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(help_text='Its onboarding.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='organisations', to='chat.conversation')),
            ],
            options={
                'permissions': [('approve_organisation', 'Can approve and refuse organisations'), ('refund_credit', "Can refund an organisation's credit")],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.EmailField(db_index=True, max_length=254)),
                ('visitor', models.UUIDField(db_index=True, null=True)),
                ('joined_at', models.DateTimeField(help_text='Empty until an invited colleague accepts.', null=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='employers.organisation')),
            ],
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('simulated', models.BooleanField(editable=False)),
                ('kind', models.CharField(choices=[('paid', 'Payment'), ('invited', 'Invitation'), ('returned', 'Unused invitation'), ('refunded', 'Refund'), ('refund_failed', 'Refund that did not go through')], max_length=15)),
                ('amount', models.BigIntegerField(help_text='In paise. What is spent or refunded is negative.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='time')),
                ('invitation', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='ledger', to='employers.invitation')),
                ('receipt', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='ledger_entry', to='bgv.receipt')),
                ('refund', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='ledger', to='bgv.refund')),
                ('organisation', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='ledger', to='employers.organisation')),
            ],
            options={
                'verbose_name_plural': 'ledger',
            },
        ),
        migrations.AddField(
            model_name='invitation',
            name='organisation',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='invitations', to='employers.organisation'),
        ),
        migrations.AddField(
            model_name='batch',
            name='organisation',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='batches', to='employers.organisation'),
        ),
        migrations.CreateModel(
            name='Row',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=150)),
                ('email', models.EmailField(db_index=True, max_length=254)),
                ('phone', models.CharField(blank=True, max_length=16)),
                ('employee_id', models.CharField(blank=True, max_length=60)),
                ('joining_date', models.DateField(null=True)),
                ('price', models.PositiveIntegerField(help_text='In paise, as the preview quoted it.')),
                ('number', models.PositiveIntegerField()),
                ('verdict', models.PositiveSmallIntegerField(choices=[(1, 'Needs fixing'), (2, 'Duplicate'), (3, 'Ready')], default=3)),
                ('remark', models.TextField(blank=True)),
                ('batch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='employers.batch')),
                ('package', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bgv.package')),
            ],
        ),
        migrations.AddConstraint(
            model_name='organisation',
            constraint=models.UniqueConstraint(fields=('conversation', 'simulated'), name='one_organisation_a_profile'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('organisation', 'email'), name='a_member_once'),
        ),
        migrations.AddIndex(
            model_name='ledgerentry',
            index=models.Index(fields=['organisation', 'amount'], name='ledger_sum'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.UniqueConstraint(fields=('invitation', 'kind'), name='invitation_counted_once'),
        ),
        migrations.AddConstraint(
            model_name='ledgerentry',
            constraint=models.UniqueConstraint(fields=('refund', 'kind'), name='refund_counted_once'),
        ),
        migrations.AddIndex(
            model_name='invitation',
            index=models.Index(fields=['organisation', 'email'], name='invited_at_address'),
        ),
        migrations.AddIndex(
            model_name='invitation',
            index=models.Index(fields=['organisation', 'listed_email'], name='listed_at_address'),
        ),
        migrations.AddConstraint(
            model_name='invitation',
            constraint=models.UniqueConstraint(condition=models.Q(('email__gt', ''), ('status', 'standing')), fields=('organisation', 'email'), name='invited_once'),
        ),
        migrations.AddIndex(
            model_name='row',
            index=models.Index(fields=['batch', 'verdict', 'number'], name='rows_to_send'),
        ),
    ]
