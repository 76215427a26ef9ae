from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete
from django.utils.translation import gettext_lazy as _


class EmployersConfig(AppConfig):
    name = "employers"
    verbose_name = _("Employers")

    def ready(self) -> None:
        from bgv.payments.purposes import register_purpose
        from bgv.signals import email_given, requester_notified, task_moved, task_refunded
        from chat.reception import other_choices
        from core.visitors import address_finders
        from employers import identity, integrations, invitations, phone_links, updates
        from employers.models import ClientWebhook, UpdateEmail
        from employers.payments import BatchPurpose
        from employers.views.sign_up import offer_verification, start_button
        from onboarding.agents.profile.review import next_steps

        register_purpose(BatchPurpose)
        email_given.connect(phone_links.refuse_members_email)
        task_moved.connect(invitations.follow_task)
        task_refunded.connect(invitations.follow_tasks_refund)
        requester_notified.connect(integrations.follow_event)
        requester_notified.connect(updates.follow_event)
        post_delete.connect(integrations.close_endpoint, ClientWebhook)
        post_delete.connect(updates.delete_email, UpdateEmail)
        user_logged_in.connect(identity.claim_sandbox_records)
        address_finders.append(identity.addresses_open_to)
        next_steps.append(offer_verification)
        other_choices.append(start_button)
