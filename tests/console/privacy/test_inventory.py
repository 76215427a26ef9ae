"""Whoever adds a model or a field for text must decide how it is erased, or say here why it need not be."""

from django.apps import apps
from django.db import models

from console.privacy.inventory import LEFT_FOR_THE_PURGE, SEALED
from core.encryption import EncryptedField

TEXT = (models.CharField, models.TextField, models.JSONField, models.BinaryField, models.FileField, EncryptedField)

# What stays after a purge: ids, states, terms and money. None of it names the person.
IMPERSONAL = {
    "chat.conversation": "language reference agent state asking live_kind",
    "chat.transition": "source target cause actor",
    "core.auditentry": "actor action target",
    "onboarding.modelcall": "model outcome",
    "bgv.task": """partner_payment_id package_name check_kinds check_counts required_proofs typed_fields to_collect
        resume_state""",
    "bgv.consent": "notice_version providers language",
    "bgv.check": "checked_by decided_by reviewed_by",
    "bgv.sourcerequest": "approved_by",
    "bgv.mailbox": "digest",
    "bgv.report": "code",
    "bgv.issuedpdf": "digest",
    "bgv.order": "provider_reference provider_status",
    "bgv.payment": "gateway description link_id url return_path",
    "bgv.receipt": "capture_id currency method issuer series",
    "bgv.refund": "cause gateway_id error reference",
    "bgv.banktransfer": "reference",
    "bgv.numbering": "last_serials",
    "employers.advance": "",
    "employers.clientdocument": "",
    "bgv.restore": "receipt_series",
    "bgv.sandboxlink": "id reference description status return_url",
    # A proprietor's details go with the last member, unless invoices need them: see `forget_details`.
    "employers.organisation": """name website decided_by legal_name gstin billing_address website_findings
        gstin_findings""",
    "employers.batch": "headings remarks language",
    "employers.invitation": "language",
    "employers.ledgerentry": "",
    "employers.erasedaddress": "digest",
    "employers.update": "subject",
}
# Tied to an account or an address, and deleted by `close_account`, `erase_person`, retention or the purge itself.
ERASED_ANOTHER_WAY = {
    "core.user": "password username first_name last_name email",
    "core.signinlink": "digest destination language",
    "core.handoff": "digest destination",  # within the hour
    "sessions.session": "session_key session_data",
    "employers.member": "email",
    "employers.subscription": "",  # these four go with their member
    "employers.updateemail": "",
    "employers.clientkey": "prefix digest",
    "employers.clientwebhook": "",
    "employers.row": "language name email other_email phone employee_id remark kept",
    "employers.sheet": "table labels chosen spare language",
    "bgv.taxdocument": "number supplier buyer place_of_supply description sac references",  # when tax law allows
    "console.erasure": "sealed",
    "console.unansweredquestion": "",  # with its message
}
# The operator's own settings, partners and staff.
NOT_ABOUT_THE_PUBLIC = {
    "admin.logentry": "object_id object_repr change_message",
    "auth.permission": "name codename",
    "auth.group": "name",
    "contenttypes.contenttype": "app_label model",
    "core.installation": "encrypted_proof signed_proof proof_file",
    "core.widgetsite": "origin",
    "core.brand": "colour welcomes logo logo_digest",
    "core.policy": "text",
    "core.endpoint": "secret old_secret url",
    "bgv.package": "name check_kinds check_counts required_proofs",
    "bgv.source": "name place other_names search_text email phone notes confirmed_by",
    "bgv.fakeuniversity": "name place",
    "bgv.partner": "secret old_secret name check_kinds",
    "bgv.apikey": "prefix digest scopes",
    "console.authenticator": "name key recovery_codes",
    "console.alert": "items",
    "console.searchprogress": "",
    "console.questionprogress": "",
    "console.topic": "key title answer examples translations",
    "console.dismissal": "",
    "console.dashboard": "",
    "core.retiredkey": "secret",
    "core.clock": "",
    "core.sentform": "id",
}


def test_every_model_and_every_field_for_text_is_classified():
    tables = {table.name: table for table in [*SEALED, *LEFT_FOR_THE_PURGE]}
    explained = IMPERSONAL | ERASED_ANOTHER_WAY | NOT_ABOUT_THE_PUBLIC
    unclassified = []
    for model in apps.get_models():
        name = model._meta.label_lower
        if name not in tables and name not in explained:
            unclassified.append(name)
        elif name not in tables or tables[name].personal:  # otherwise whole rows are deleted
            known = {*explained.get(name, "").split(), *(tables[name].personal if name in tables else ())}
            fields = [field for field in model._meta.fields if isinstance(field, TEXT) and not field.choices]
            unclassified += [f"{name}.{field.name}" for field in fields if field.name not in known]
    assert unclassified == [], "Add these to console/privacy/inventory.py or, if they hold nothing personal, here."
