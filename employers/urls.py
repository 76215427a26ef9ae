from django.urls import include, path

from employers.api import views as api
from employers.views import accounts, batches, billing, board, candidates, history, phone_links, settings, sign_up

app_name = "employers"

of_an_organisation = [
    path("", board.board, name="board"),
    path("candidates.csv", board.export, name="export"),
    path("candidates/<uuid:invitation_id>/", board.candidate, name="candidate"),
    path("candidates/<uuid:invitation_id>/resend/", board.resend, name="resend"),
    path("candidates/<uuid:invitation_id>/revoke/", board.revoke, name="revoke"),
    path("candidates/<uuid:invitation_id>/correct/", board.correct, name="correct"),
    path("candidates/<uuid:invitation_id>/try/", board.play, name="play"),
    path("candidates/<uuid:invitation_id>/report/", board.report, name="report"),
    path("candidates/<uuid:invitation_id>/report.pdf", board.report_as_pdf, name="report-pdf"),
    path("candidates/<uuid:invitation_id>/new-link/", phone_links.new_link, name="new-link"),
    path("links/", phone_links.links, name="links"),
    path("lists/<uuid:batch_id>/links/", phone_links.links, name="links"),
    path("invite/", batches.invite, name="invite"),
    path("template.csv", batches.template, name="template"),
    path("lists/", history.lists, name="lists"),
    path("lists/<uuid:batch_id>/", batches.batch, name="batch"),
    path("lists/<uuid:batch_id>/columns/", batches.columns, name="columns"),
    path("lists/<uuid:batch_id>/confirm/", batches.confirm, name="confirm"),
    path("lists/<uuid:batch_id>/discard/", batches.discard, name="discard"),
    path("lists/<uuid:batch_id>/paid/", batches.paid, name="paid"),
    path("billing/", billing.billing, name="billing"),
    path("receipts/<uuid:receipt_id>.pdf", billing.receipt, name="receipt"),
    path("invoices/<uuid:tax_document_id>.pdf", billing.invoice, name="invoice"),
    path("invoices.csv", billing.invoices_as_csv, name="invoices-csv"),
    path("colleagues/", accounts.colleagues, name="colleagues"),
    path("colleagues/<int:member_id>/remove/", accounts.remove_colleague, name="remove-colleague"),
    path("details/", sign_up.details, name="details"),
    path("join/", accounts.join, name="join"),
    path("settings/", settings.emails, name="emails"),
    path("settings/api/", settings.api, name="api"),
    path("settings/api/keys/<int:key_id>/revoke/", settings.revoke_key, name="revoke-key"),
    path("settings/api/webhook/remove/", settings.remove_webhook, name="remove-webhook"),
]
urlpatterns = [
    path("api/clients/", include(api.urlpatterns)),
    path("hires/", sign_up.start, name="start"),
    path("c/<uuid:conversation_id>/organisation/", sign_up.set_up, name="set-up"),
    path("organisations/<uuid:organisation_id>/", include(of_an_organisation)),
    path("invitations/<slug:token>/", candidates.invitation, name="invitation"),
]
