import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('chat', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='ModelCall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('purpose', models.CharField(choices=[('parse', 'Reading details'), ('aside', 'Answering an aside'), ('research', 'Research'), ('profile', 'Writing a profile'), ('revision', 'Revising a profile')], max_length=10)),
                ('model', models.CharField(max_length=100)),
                ('outcome', models.CharField(default='unfinished', max_length=20)),
                ('input_tokens', models.PositiveIntegerField(default=0)),
                ('output_tokens', models.PositiveIntegerField(default=0)),
                ('searches', models.PositiveIntegerField(default=0)),
                ('milliseconds', models.PositiveIntegerField(default=0)),
                ('cost', models.DecimalField(decimal_places=6, max_digits=10, verbose_name='estimated cost (USD)')),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='model_calls', to='chat.conversation')),
            ],
        ),
        migrations.CreateModel(
            name='Profile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('company_name', models.CharField(max_length=200)),
                ('source_titles', models.JSONField(default=dict, help_text='Names for sources whose address says nothing.')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('conversation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='profile', to='chat.conversation')),
            ],
        ),
        migrations.CreateModel(
            name='ProfileVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('cause', models.CharField(choices=[('drafted', 'Written from research'), ('revised', 'Changed at your request')], max_length=10)),
                ('details', models.JSONField(help_text="The person's details at the time.")),
                ('claims', models.JSONField(help_text="Each section's claims, with their sources.")),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('approved_at', models.DateTimeField(null=True)),
                ('parent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='onboarding.profileversion')),
                ('profile', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='versions', to='onboarding.profile')),
            ],
        ),
        migrations.AddField(
            model_name='profile',
            name='approved',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='onboarding.profileversion'),
        ),
        migrations.AddField(
            model_name='profile',
            name='current',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='onboarding.profileversion'),
        ),
        migrations.CreateModel(
            name='Research',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('search_mode', models.CharField(choices=[('show', 'Show'), ('merge', 'Merge'), ('off', 'Off')], max_length=5)),
                ('claims', models.JSONField(default=dict)),
                ('source_texts', models.JSONField(default=dict, help_text='What each source says, by its address.')),
                ('source_titles', models.JSONField(default=dict)),
                ('message_seq', models.PositiveIntegerField(help_text='The message that shows it.', null=True)),
                ('suggestions_html', models.TextField(blank=True, help_text="Google's Search Suggestions, untouched.")),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('conversation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='researches', to='chat.conversation')),
            ],
        ),
        migrations.AddConstraint(
            model_name='profileversion',
            constraint=models.UniqueConstraint(fields=('profile', 'number'), name='profile_version_number'),
        ),
    ]
