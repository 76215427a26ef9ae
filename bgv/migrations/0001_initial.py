import core.encryption
import core.models.webhooks
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('chat', '0001_initial'),
        ('core', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('simulated', models.BooleanField(editable=False)),
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('gateway', models.CharField(max_length=20)),
                ('amount', models.PositiveIntegerField()),
                ('description', models.CharField(max_length=200)),
                ('payer', models.CharField(max_length=200)),
                ('status', models.CharField(choices=[('new', 'Link being made'), ('open', 'Open'), ('paid', 'Paid'), ('expired', 'Expired'), ('cancelled', 'Cancelled'), ('failed', 'Link could not be made')], db_index=True, default='new', max_length=10)),
                ('is_wanted', models.BooleanField(default=True, help_text='If not, its link is cancelled and any money returned.')),
                ('link_id', models.CharField(blank=True, db_index=True, max_length=60)),
                ('url', models.URLField(blank=True)),
                ('expires_at', models.DateTimeField(null=True)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SandboxLink',
            fields=[
                ('id', models.CharField(max_length=60, primary_key=True, serialize=False)),
                ('reference', models.CharField(max_length=40)),
                ('amount', models.PositiveIntegerField()),
                ('description', models.CharField(max_length=200)),
                ('status', models.CharField(max_length=15)),
                ('expires_at', models.DateTimeField()),
                ('return_url', models.URLField()),
            ],
        ),
        migrations.CreateModel(
            name='Package',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('check_kinds', models.JSONField(default=list, verbose_name='checks')),
                ('price', models.PositiveIntegerField(help_text='In paise, tax included: 49900 is ₹499.', validators=[django.core.validators.MinValueValidator(100)])),
                ('fewest_days', models.PositiveSmallIntegerField(verbose_name='fewest business days')),
                ('most_days', models.PositiveSmallIntegerField(help_text='After these it is overdue.', verbose_name='most business days')),
                ('is_default', models.BooleanField(default=False, verbose_name='offered in the chat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('is_default', True)), fields=('is_default',), name='one_default_package', violation_error_message='Another package is already offered in the chat.')],
            },
        ),
        migrations.CreateModel(
            name='Partner',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', core.encryption.EncryptedField(default=core.models.webhooks.new_webhook_secret, editable=False)),
                ('old_secret', core.encryption.EncryptedField(editable=False, null=True)),
                ('old_secret_until', models.DateTimeField(editable=False, null=True)),
                ('simulated', models.BooleanField(editable=False)),
                ('name', models.CharField(help_text='Candidates read this in the consent notice.', max_length=200, unique=True)),
                ('is_active', models.BooleanField(default=True, verbose_name='active')),
                ('check_kinds', models.JSONField(blank=True, default=list, verbose_name='makes these checks')),
                ('collects_payment', models.BooleanField(default=False, help_text='Its word then pays for its tasks, and you settle with it outside Vouchdesk.', verbose_name='may collect payment itself')),
                ('endpoint', models.OneToOneField(blank=True, help_text='Where we send it events about its own tasks and checks.', limit_choices_to={'is_operators': False}, null=True, on_delete=django.db.models.deletion.PROTECT, to='core.endpoint')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Check',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveSmallIntegerField()),
                ('kind', models.CharField(choices=[('pan', 'PAN'), ('address', 'Address'), ('employment', 'Employment'), ('education', 'Education')], max_length=12)),
                ('provider', models.CharField(choices=[('staff', 'Staff'), ('cashfree', 'Cashfree'), ('springverify', 'SpringVerify'), ('partner', 'Partner'), ('sandbox', 'Sandbox')], max_length=15)),
                ('reported_at', models.DateTimeField(help_text="The time of the partner's result, by its own clock.", null=True)),
                ('outcome', models.CharField(blank=True, choices=[('verified', 'Verified'), ('minor_discrepancy', 'Minor discrepancy'), ('major_discrepancy', 'Major discrepancy'), ('unable_to_verify', 'Unable to verify'), ('not_applicable', 'Not applicable')], db_index=True, max_length=20)),
                ('finding', core.encryption.EncryptedField(null=True)),
                ('checked_by', models.CharField(blank=True, max_length=200)),
                ('checked_at', models.DateTimeField(null=True)),
                ('needs_review', models.BooleanField(default=False, help_text='A provider found a discrepancy that staff have not looked at.')),
                ('partner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='checks', to='bgv.partner')),
            ],
        ),
        migrations.CreateModel(
            name='ApiKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('prefix', models.CharField(editable=False, max_length=16, verbose_name='begins with')),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('scopes', models.JSONField(default=list)),
                ('requests_per_minute', models.PositiveIntegerField(default=600, validators=[django.core.validators.MinValueValidator(1)])),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name='made')),
                ('revoked_at', models.DateTimeField(editable=False, null=True, verbose_name='revoked')),
                ('partner', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='keys', to='bgv.partner')),
            ],
            options={
                'verbose_name': 'API key',
            },
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('answer', core.encryption.EncryptedField(null=True)),
                ('asked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('answered_at', models.DateTimeField(null=True)),
                ('about', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='questions', to='bgv.check')),
            ],
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('simulated', models.BooleanField(editable=False)),
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('serial', models.PositiveIntegerField()),
                ('capture_id', models.CharField(max_length=60, unique=True, verbose_name="gateway's payment id")),
                ('amount', models.PositiveIntegerField()),
                ('currency', models.CharField(max_length=3)),
                ('method', models.CharField(blank=True, max_length=30)),
                ('issuer', models.JSONField(help_text="The operator's details on the day.")),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('payment', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='receipts', to='bgv.payment')),
            ],
        ),
        migrations.CreateModel(
            name='Refund',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('amount', models.PositiveIntegerField()),
                ('cause', models.CharField(max_length=60)),
                ('status', models.CharField(choices=[('requested', 'To be sent'), ('pending', 'Pending'), ('processed', 'Processed'), ('failed', 'Failed')], db_index=True, default='requested', max_length=10)),
                ('gateway_id', models.CharField(blank=True, max_length=60, verbose_name="gateway's refund id")),
                ('error', models.CharField(blank=True, max_length=300)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('receipt', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='refunds', to='bgv.receipt')),
            ],
        ),
        migrations.CreateModel(
            name='Task',
            fields=[
                ('simulated', models.BooleanField(editable=False)),
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('requester', models.CharField(blank=True, help_text='Who asked for it, and gets the report.', max_length=200)),
                ('invited_name', models.CharField(blank=True, help_text='Whom the requester asked for.', max_length=150)),
                ('invited_email', models.EmailField(blank=True, max_length=254)),
                ('name_differs', models.BooleanField(default=False, help_text="The card's name is not the invited one.")),
                ('partner_reference', models.CharField(blank=True, max_length=100)),
                ('partner_payment_id', models.CharField(blank=True, help_text='Money that the partner took.', max_length=100)),
                ('awaits_start', models.BooleanField(default=False, help_text='No check is ordered until the partner says so.')),
                ('package_name', models.CharField(max_length=80, verbose_name='package')),
                ('check_kinds', models.JSONField(verbose_name='checks')),
                ('price', models.PositiveIntegerField()),
                ('fewest_days', models.PositiveSmallIntegerField()),
                ('most_days', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=150)),
                ('email', models.EmailField(blank=True, db_index=True, max_length=254)),
                ('email_is_confirmed', models.BooleanField(default=False)),
                ('phone', models.CharField(blank=True, max_length=16)),
                ('pan', core.encryption.EncryptedField(null=True)),
                ('pan_hash', models.CharField(blank=True, db_index=True, max_length=64)),
                ('birth_date', core.encryption.EncryptedDateField(null=True)),
                ('reading', core.encryption.EncryptedField(default=dict, help_text='What was read from the card, by field.')),
                ('typed_fields', models.JSONField(default=list, help_text='Typed by the person, and not read from the card.')),
                ('claims', core.encryption.EncryptedField(default=dict, help_text='What the person stated, by kind of check.')),
                ('to_collect', models.JSONField(default=list, help_text='The forms still to be filled in, in order.')),
                ('is_prepaid', models.BooleanField(default=False, help_text='The requester has paid for it.')),
                ('round', models.PositiveSmallIntegerField(default=1, help_text='Starting again sets earlier checks aside.')),
                ('resume_state', models.CharField(blank=True, help_text='The step that failed.', max_length=30)),
                ('error', models.CharField(blank=True, max_length=300)),
                ('due_at', models.DateTimeField(db_index=True, null=True)),
                ('is_overdue', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='task', to='chat.conversation')),
                ('partner', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tasks', to='bgv.partner')),
                ('receipt', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='bgv.receipt')),
            ],
            options={
                'permissions': [('work_on_task', 'Can record results, retry, cancel and refund'), ('reveal_pan', 'Can see a full PAN')],
            },
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveSmallIntegerField()),
                ('content', core.encryption.EncryptedField()),
                ('issued_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('task', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='bgv.task')),
            ],
            options={
                'get_latest_by': 'version',
            },
        ),
        migrations.AddField(
            model_name='payment',
            name='task',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='payments', to='bgv.task'),
        ),
        migrations.CreateModel(
            name='Order',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('round', models.PositiveSmallIntegerField()),
                ('provider', models.CharField(choices=[('staff', 'Staff'), ('cashfree', 'Cashfree'), ('springverify', 'SpringVerify'), ('partner', 'Partner'), ('sandbox', 'Sandbox')], max_length=15)),
                ('status', models.CharField(choices=[('sending', 'Being sent'), ('placed', 'Placed'), ('failed', 'Not placed'), ('unknown', 'Outcome unknown'), ('recalled', 'Placed, and no longer wanted')], db_index=True, max_length=10)),
                ('provider_reference', models.CharField(blank=True, db_index=True, max_length=60)),
                ('provider_status', models.CharField(blank=True, max_length=30)),
                ('report_file', models.CharField(blank=True, help_text="The provider's own report.", max_length=60)),
                ('error', models.CharField(blank=True, max_length=300)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('task', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='all_orders', to='bgv.task')),
            ],
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('pan', 'PAN'), ('address', 'Address'), ('employment', 'Employment'), ('education', 'Education')], max_length=12)),
                ('status', models.CharField(choices=[('waiting', 'Not screened yet'), ('locked', 'Locked with a password'), ('screened', 'Screened'), ('discarded', 'Being deleted')], db_index=True, default='waiting', max_length=10)),
                ('original', models.CharField(blank=True, max_length=60)),
                ('pages', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('question', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='documents', to='bgv.question')),
                ('task', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='documents', to='bgv.task')),
            ],
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('complaint', core.encryption.EncryptedField()),
                ('resolution', core.encryption.EncryptedField(null=True)),
                ('raised_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('resolved_at', models.DateTimeField(db_index=True, null=True)),
                ('task', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='bgv.task')),
            ],
        ),
        migrations.CreateModel(
            name='Consent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('notice', models.TextField()),
                ('notice_version', models.CharField(max_length=12)),
                ('recipient', models.CharField(blank=True, help_text='Who else may open the report.', max_length=200)),
                ('providers', models.JSONField(default=list, help_text='Those that the notice allows to make checks.')),
                ('given_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('withdrawn_at', models.DateTimeField(null=True)),
                ('checkers', models.ManyToManyField(help_text='The partners that the notice names.', related_name='+', to='bgv.partner')),
                ('task', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='consents', to='bgv.task')),
            ],
        ),
        migrations.AddField(
            model_name='check',
            name='task',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='all_checks', to='bgv.task'),
        ),
        migrations.AddConstraint(
            model_name='receipt',
            constraint=models.UniqueConstraint(fields=('simulated', 'serial'), name='receipt_number'),
        ),
        migrations.AddIndex(
            model_name='task',
            index=models.Index(condition=models.Q(('name_differs', True)), fields=['created_at'], name='task_name_differs'),
        ),
        migrations.AddConstraint(
            model_name='task',
            constraint=models.UniqueConstraint(fields=('partner', 'partner_reference'), name='task_requested_once'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(fields=('task', 'version'), name='report_version'),
        ),
        migrations.AddConstraint(
            model_name='order',
            constraint=models.UniqueConstraint(condition=models.Q(('status', 'failed'), _negated=True), fields=('task', 'round', 'provider'), name='ordered_once'),
        ),
        migrations.AddIndex(
            model_name='check',
            index=models.Index(condition=models.Q(('needs_review', True)), fields=['checked_at'], name='check_needs_review'),
        ),
        migrations.AddConstraint(
            model_name='check',
            constraint=models.UniqueConstraint(fields=('task', 'round', 'kind'), name='one_check_of_a_kind'),
        ),
    ]
