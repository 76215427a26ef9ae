"""The page on which a candidate shares their location, PIN codes for the address form, and evidence's files."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from bgv.evidence.attachments import store_attachment
from bgv.evidence.location import COARSEST_M, locations_of, share_location, takes_location
from bgv.failure import NotNow
from bgv.forms.location import NO_POSITION, TOO_COARSE, LocationForm
from bgv.models import Attachment, Check
from bgv.places import find_pin_code
from chat.access import get_owned_or_404
from chat.turns import PERSON, open_turn
from core.audit import audit, staff_actor
from core.files import read_file
from core.limits import client_address


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def location(request: HttpRequest, conversation_id: UUID, check_id: int) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    check = get_object_or_404(Check, pk=check_id, task__conversation=conversation)
    form = LocationForm(request.POST or None, request.FILES or None, label_suffix="")
    if takes_location(check) and form.is_valid():
        photos = [store_attachment(check, photo, address=client_address(request)) for photo in form.photos]
        try:
            with open_turn(conversation_id, PERSON) as turn:
                share_location(turn, check, form.position, photos)
        except NotNow:
            return redirect(request.path)  # which says that it is no longer needed
        return redirect(conversation)
    context = {
        "conversation": conversation,
        "form": form if takes_location(check) else None,
        "address": ", ".join(dict.fromkeys(shown for _field, _label, shown in check.type.claim_rows(check))),
        "earlier": locations_of(check),
        "rules": {"coarsest_m": COARSEST_M, "too_coarse": TOO_COARSE, "no_position": NO_POSITION},
    }
    return render(request, "bgv/location.html", context)


@require_GET
def pin_code(request: HttpRequest) -> HttpResponse:
    place = find_pin_code(request.GET.get("code", ""))
    return JsonResponse(place.sole_values if place else {})


@require_GET
@never_cache
def attachment_page(request: HttpRequest, attachment_id: UUID, page: int) -> HttpResponse:
    """For staff alone: the candidate may not read what a source sent."""
    if not (request.user.is_staff and request.user.has_perm("bgv.view_document")):
        raise Http404
    attachment = get_object_or_404(Attachment.objects.screened(), pk=attachment_id)
    task = attachment.about.task
    if page >= len(attachment.pages) or task.consent is None:
        raise Http404
    audit(staff_actor(request), "document.opened", attachment, conversation_id=task.conversation_id)
    return HttpResponse(read_file(attachment.pages[page]), content_type="image/jpeg")
