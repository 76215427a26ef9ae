from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from core.models import Job


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    Job.objects.exists()  # fails unless the database answers
    return JsonResponse({"status": "ok"})
