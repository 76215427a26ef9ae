import tarfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from core.backup import DATABASE, unpack_backup
from core.installation import check_proofs
from core.models import Installation


class Command(BaseCommand):
    help = "Unpacks a backup into a DATA_DIR that has no database. Put its secrets.env there first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path)

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if settings.DATABASE_URL or settings.S3_BUCKET:
            raise CommandError(
                "This is for the one-machine mode. Restore PostgreSQL and S3 with their own tools, "
                "and run `after_restore` before you start anything."
            )
        if any(settings.DATA_DIR.glob(f"{DATABASE}*")):
            raise CommandError(f"{settings.DATA_DIR} already has a database. Choose another DATA_DIR.")
        try:
            unpack_backup(archive)
            call_command("after_restore", stdout=self.stdout)
            check_proofs(Installation.objects.get())
        except (OSError, EOFError, tarfile.TarError) as error:
            raise CommandError(f"Could not restore {archive}: {error}") from error
        except ImproperlyConfigured as error:
            keys = settings.DATA_DIR / "secrets.env"
            raise CommandError(f"Restored, but the keys differ. Put the backup's own secrets.env at {keys}.") from error
        self.stdout.write(f"Restored into {settings.DATA_DIR}.")
