from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from console.privacy import keys
from console.privacy.retention import empty_write_ahead_log
from core.audit import audit
from core.installation import retire_old_keys, verify_installation
from core.key_locks import lock_old_keys
from core.models import Installation
from core.models.keys import keep_old_secret_keys

HOW_TO_BEGIN = """There is no old key to retire. To change the encryption key:
1. Put this new one, and a comma, in front of the present one in ENCRYPTION_KEYS (by default in {secrets}):
   {key}
2. Restart every Vouchdesk process.
3. Run this command again."""


class Command(BaseCommand):
    help = "Re-encrypts every column and file with the first of ENCRYPTION_KEYS, and renews hashes for SECRET_KEY."

    def handle(self, *args: Any, **options: Any) -> None:
        if len(settings.ENCRYPTION_KEYS) == 1 and not settings.SECRET_KEY_FALLBACKS:
            secrets = settings.DATA_DIR / "secrets.env"
            self.stdout.write(HOW_TO_BEGIN.format(secrets=secrets, key=Fernet.generate_key().decode()))
            return
        try:
            self.rotate()
        except ImproperlyConfigured as error:
            raise CommandError(error) from error
        self.stdout.write("Everything is under the newest keys. You can drop the old ones from the settings.")
        self.stdout.write("Keep them somewhere else for as long as you keep backups made with them.")
        if settings.SECRET_KEY_FALLBACKS:
            self.stdout.write(
                "Dropping OLD_SECRET_KEYS ends the sessions, cookies and API tokens that were signed with them. "
                "A visitor with such a cookie and no account then loses their conversations."
            )

    def rotate(self) -> None:
        lock_old_keys()
        verify_installation()
        keep_old_secret_keys()
        keys.reencrypt_columns()
        keys.renew_hashes()
        if unreadable := keys.reencrypt_files():
            raise CommandError(f"No key opens these files. Restore or delete them, then run this again: {unreadable}")
        retire_old_keys()
        audit("command line", "keys.rotated", Installation.objects.get())
        empty_write_ahead_log()
