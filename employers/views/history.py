"""The lists that an organisation has given."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from employers.models import Batch, Invitation, Member, Row
from employers.views.access import for_members, page

LISTS_ON_A_PAGE = 25


@require_safe
@for_members
def lists(request: HttpRequest, member: Member) -> HttpResponse:
    """People who were entered or ordered one at a time are only on the board."""
    batches = member.organisation.batches.filter(may_repeat=False, status__in=[*Batch.UNFINISHED, Batch.Status.SENT])
    shown = Paginator(batches.order_by("-created_at"), LISTS_ON_A_PAGE).get_page(request.GET.get("page"))
    ids = [batch.pk for batch in shown]
    invited = dict(Invitation.objects.filter(batch__in=ids).values_list("batch").annotate(Count("pk")))
    rows = Row.objects.filter(batch__in=ids).exclude(verdict=Row.Verdict.READY)
    left_out = dict(rows.values_list("batch").annotate(Count("pk")))
    lines = [(batch, invited.get(batch.pk, 0), left_out.get(batch.pk, 0)) for batch in shown]
    return page(request, member, "lists", shown=shown, lines=lines)
