from django.urls import path

from bgv.partners.api import checks, tasks, webhooks

urlpatterns = [
    path("packages/", tasks.PackagesView.as_view()),
    path("tasks/", tasks.TasksView.as_view()),
    path("tasks/<uuid:task_id>/", tasks.TaskView.as_view()),
    path("tasks/<uuid:task_id>/card/", tasks.CardView.as_view()),
    path("tasks/<uuid:task_id>/payment/", tasks.PaymentView.as_view()),
    path("tasks/<uuid:task_id>/start/", tasks.StartView.as_view()),
    path("tasks/<uuid:task_id>/cancel/", tasks.CancelView.as_view()),
    path("tasks/<uuid:task_id>/report/", tasks.ReportView.as_view()),
    path("tasks/<uuid:task_id>/report.pdf", tasks.ReportPdfView.as_view()),
    path("checks/", checks.ChecksView.as_view()),
    path("checks/<int:check_id>/", checks.CheckView.as_view()),
    path("checks/<int:check_id>/documents/<uuid:document_id>/<int:page>.jpg", checks.PageView.as_view()),
    path("webhooks/<int:partner_id>/", webhooks.WebhookView.as_view(), name="partner-webhook"),
    path("events/<str:event_id>/", webhooks.EventView.as_view()),
]
