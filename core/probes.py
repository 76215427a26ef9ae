"""What load balancers and monitoring ask for."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.core.cache import cache
from django.core.files.storage import default_storage
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST

from core.metrics import render_metrics
from core.models import Installation, Job
from core.models.installation import Clock

LEAST_FREE_BYTES = 32 * 1024 * 1024  # the largest upload, encrypted, and its rows


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Vouchdesk can serve as long as its database answers."""
    return report({"database": succeeds(Job.objects.exists)})


@require_safe
def readiness(request: HttpRequest) -> JsonResponse:
    services: dict[str, Callable[[], object]] = {
        "database": lambda: Clock.objects.update(trusted_until=F("trusted_until")),  # it may be full, or read-only
        "cache": lambda: cache.get("ready"),
        "storage": lambda: default_storage.open(Installation.objects.get().proof_file).close(),
    }
    if not (settings.DATABASE_URL and settings.S3_BUCKET):
        services["disk"] = check_disk
    return report({name: succeeds(call) for name, call in services.items()})


def check_disk() -> None:
    """A small write may still fit where an upload would not, and free space shows no quota or read-only mount."""
    for folder in filter(Path.exists, [settings.DATA_DIR, settings.MEDIA_ROOT]):
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            raise OSError("The disk is nearly full.")
        with TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"ready")


def succeeds(call: Callable[[], object]) -> bool:
    try:
        call()
    except Exception:
        return False
    return True


def report(services: dict[str, bool]) -> JsonResponse:
    return JsonResponse(services, status=200 if all(services.values()) else 503)


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not (settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")):
        raise Http404
    return HttpResponse(render_metrics(), content_type=CONTENT_TYPE_LATEST)
