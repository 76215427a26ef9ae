"""The "Your data" page. Everything on it is about whoever is asking, so its addresses name nobody."""

from datetime import datetime, timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import formats, timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from console.privacy.export import zipped
from console.privacy.subjects import Subject
from core.limits import RateLimit
from core.visitors import VISITOR_COOKIE, WIDGET_COOKIE, forget_visitor

DOWNLOADS = RateLimit("data-downloads", 10, per=timedelta(hours=1))


class ConfirmForm(forms.Form):
    understood = forms.BooleanField(
        label=gettext_lazy("I understand that this cannot be undone."),
        error_messages={"required": gettext_lazy("Please tick the box if you want to go on.")},
    )


def purge_notice(purge_at: datetime) -> str:
    if purge_at <= timezone.now():
        return _("The last copies are deleted within the hour.")
    day = formats.date_format(timezone.localtime(purge_at), "j F Y")
    return _("We must keep a sealed copy of your verification, which nobody uses. It is deleted on %s.") % day


@require_safe
@never_cache
def your_data(request: HttpRequest) -> HttpResponse:
    subjects = [each for each in Subject.all_of(request) if each.has_data]
    return render(request, "console/privacy/your_data.html", {"subjects": subjects})


@require_POST
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    subject = Subject.of(request)
    if not subject.has_data:
        return redirect("privacy:your-data")
    DOWNLOADS.spend(subject.account.pk if subject.account else subject.caller.visitors[0])
    headers = {"Content-Disposition": content_disposition_header(True, "your-data.zip")}
    return StreamingHttpResponse(zipped(subject.files()), content_type="application/zip", headers=headers)


@require_http_methods(["GET", "POST"])
@never_cache
def erase(request: HttpRequest) -> HttpResponse:
    subject = Subject.of(request)
    if not subject.has_data:
        return redirect("privacy:your-data")
    form, ending = ConfirmForm(request.POST or None), purge_notice(subject.purge_date())
    if not form.is_valid():
        return render(request, "console/privacy/erase.html", {"subject": subject, "form": form, "promise": ending})
    if not subject.erase(request.POST.get("terms", "")):
        changed = _("Nothing was erased, because what happens to your money changed after you opened this page.")
        messages.error(request, changed + " " + _("Erasing now brings no refund unless it says so below."))
        return redirect(request.get_full_path())
    if subject.account:
        logout(request)
    messages.success(request, _("Your data is erased, and we have stopped using it.") + " " + ending)
    response = redirect("privacy:your-data")
    forget_visitor(response, [WIDGET_COOKIE if subject.is_widgets else VISITOR_COOKIE])
    return response
