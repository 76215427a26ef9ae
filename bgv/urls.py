from django.urls import include, path

from bgv.registry import providers
from bgv.reports.sample import SAMPLE_CODE
from bgv.sandbox import views as sandbox
from bgv.views import entrance, evidence, files, invoices, photo, recovery, sample, services, sharing, sources

app_name = "bgv"
urlpatterns = [
    path("c/<uuid:conversation_id>/report/", files.report, name="report"),
    path("c/<uuid:conversation_id>/report.pdf", files.report_as_pdf, name="report-pdf"),
    path("c/<uuid:conversation_id>/report/<uuid:order_id>.pdf", files.providers_report, name="providers-report"),
    path("c/<uuid:conversation_id>/share/", sharing.share_links, name="share-links"),
    path("c/<uuid:conversation_id>/share/<int:number>/revoke/", sharing.revoke_link, name="revoke-link"),
    path("shared/<slug:token>/", sharing.shared_report, name="shared-report"),
    path("shared/<slug:token>/report.pdf", sharing.shared_pdf, name="shared-pdf"),
    path("sample-report/", sample.page, name="sample-report"),
    path("sample-report.pdf", sample.pdf, name="sample-pdf"),
    path(f"authentic/{SAMPLE_CODE}/", sample.not_authentic),
    path("authentic/<slug:code>/", sharing.authentic, name="authentic"),
    path("sources/", include(sources.urlpatterns)),
    path("verify/<uuid:task_id>/", entrance.entrance, name="entrance"),
    path("come-back/", recovery.come_back, name="come-back"),
    path("c/<uuid:conversation_id>/recovery-code/", recovery.new_code, name="recovery-code"),
    path("c/<uuid:conversation_id>/phone/", photo.use_phone, name="use-phone"),
    path("photo/<slug:token>/", photo.photo, name="photo"),
    path("receipts/<uuid:receipt_id>.pdf", files.receipt, name="receipt"),
    path("invoices/<uuid:tax_document_id>.pdf", invoices.invoice, name="invoice"),
    path("documents/<uuid:document_id>/<int:page>.jpg", files.document_page, name="document-page"),
    path("c/<uuid:conversation_id>/location/<int:check_id>/", evidence.location, name="location"),
    path("evidence/<uuid:attachment_id>/<int:page>.jpg", evidence.attachment_page, name="attachment-page"),
    path("pin-codes/", evidence.pin_code, name="pin-code"),
    path("payments/return/", services.payment_return, name="payment-return"),
    path("webhooks/razorpay/", services.payment_webhook, name="payment-webhook"),
    path("sandbox/pay/<slug:link_id>/", sandbox.pay, name="sandbox-pay"),
    path("api/partners/", include("bgv.partners.api.urls")),
    *(url for provider in providers.values() for url in provider.urls),
]
