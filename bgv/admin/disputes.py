from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from bgv.admin.actions import CaseForm, CaseRecords, case_action, person
from bgv.models import Dispute
from bgv.steps import staff
from core.admin import Facts, long_text, page_of


class AnswerForm(CaseForm):
    resolution = long_text(_("Your answer"), _("This goes on the report. To change a result, record it again."))


@admin.display(description=_("status"))
def status(dispute: Dispute) -> str:
    if dispute.is_withdrawn:
        closed_at = dispute.resolved_at
        in_force = dispute.task.consents.filter(given_at__lte=closed_at).exclude(withdrawn_at__lte=closed_at)
        return str(_("Taken back") if in_force.exists() else _("Closed: consent withdrawn"))
    return str(_("Answered") if dispute.resolved_at else _("Open"))


@admin.register(Dispute)
class DisputeAdmin(CaseRecords):
    list_display = ["__str__", person, status, "raised_at"]
    list_select_related = ["task__conversation"]
    ordering = ["-pk"]
    readonly_fields = [person, status]
    fields = [person, "task", "raised_at", "complaint", status, "resolution", "resolved_at"]
    change_form_before_template = "admin/bgv/dispute.html"
    actions_detail = ["answer_dispute"]

    answer_dispute = case_action(
        staff.answer_dispute,
        _("Answer the dispute"),
        form_class=AnswerForm,
        then=lambda dispute: page_of(dispute.task.disputes.open().first() or dispute.task),
        applies=lambda dispute: False,  # the page has its own button, since a phone folds these into a menu
    )

    def facts(self, dispute: Dispute) -> Facts:
        facts: Facts = {_("Complaint"): dispute.complaint, _("Raised"): dispute.raised_at, _("Status"): status(dispute)}
        return {**facts, _("Answer"): dispute.resolution} if dispute.resolution else facts
