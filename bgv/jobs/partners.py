from bgv.partners.incoming_webhooks import work_failed, work_on_event
from core.jobs import Queue, job

job("bgv.work_on_partner_event", on_failure=work_failed)(work_on_event)
# On the research queue, so that a slow download delays no payment.
job("bgv.fetch_card_for_partner", queue=Queue.RESEARCH, max_attempts=4, on_failure=work_failed)(work_on_event)
