"""What clients send, and the shape of what they get back."""

# DRF moves declared fields off the class, so names such as `data` and `label` hide nothing.
# mypy: disable-error-code="assignment"

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError as DjangoValidationError
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chat.agents import agents
from chat.models import MAX_TEXT_LENGTH, MessageType, Role

MAX_SEQ = 2**31 - 1


class TextField(serializers.CharField):
    """DRF's CharField would also take a number."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


@extend_schema_field({"type": "object", "additionalProperties": {}})
class FormDataField(serializers.DictField):
    """Flat values, as a browser's form would send them."""

    text = TextField(allow_blank=True, trim_whitespace=False, max_length=20_000)

    def run_child_validation(self, data: Mapping[str, Any]) -> dict[str, Any]:
        values = {}
        for name, value in data.items():
            if value is not None:
                self.text.run_validation(name)
                try:
                    values[name] = value if isinstance(value, bool | int) else self.text.run_validation(value)
                except serializers.ValidationError as error:
                    raise serializers.ValidationError({name: error.detail}) from None
        return values


class NewConversationSerializer(serializers.Serializer):
    agent = TextField(required=False, allow_null=True, help_text=_("`onboarding` or `bgv`. Without it, the chat asks."))
    details = FormDataField(required=False, help_text=_("Details that you already know, validated like the form's."))
    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text=_("Without it, Accept-Language decides, and failing that `en`.")
    )

    def validate_agent(self, agent_id: str | None) -> str | None:
        if agent_id is not None and agent_id not in agents:
            raise serializers.ValidationError(_("Choose one of: %s.") % ", ".join(agents))
        return agent_id

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        agent = agents.get(attrs.get("agent") or "")
        details = attrs.get("details", {})
        if details and agent is None:
            raise serializers.ValidationError({"agent": _("Name the agent that these details are for.")})
        try:
            return attrs | {"agent": agent, "details": agent.clean_details(details) if agent and details else {}}
        except DjangoValidationError as error:
            raise serializers.ValidationError({"details": serializers.as_serializer_error(error)}) from None


class IncomingSerializer(serializers.Serializer):
    client_id = TextField(
        max_length=64, trim_whitespace=False, help_text=_("Sending the same one again stores nothing.")
    )
    text = TextField(
        required=False,
        max_length=MAX_TEXT_LENGTH,
        error_messages={
            "blank": _("Please type a message."),
            "max_length": _("That message is too long. Please keep it to {max_length} characters."),
        },
    )
    action = TextField(required=False, max_length=64, help_text=_("A button's `action`, a `form_id` or a `modal_id`."))
    data = FormDataField(required=False)
    reply_to = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEQ,
        help_text=_("The `seq` of the message whose button was pressed; for text, of the last message shown."),
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("action" in attrs):
            raise serializers.ValidationError(_("Send either text or an action."))
        return attrs


class PageSerializer(serializers.Serializer):
    before = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_SEQ, help_text=_("Gives the 100 messages before this `seq`.")
    )


class ResumeSerializer(serializers.Serializer):
    after = serializers.IntegerField(
        required=False, min_value=0, help_text=_("The `seq` of the last message you have.")
    )


# The rest describe answers for the schema. The answers themselves are plain dictionaries, which cost far less.


class ButtonSerializer(serializers.Serializer):
    type = serializers.ChoiceField(["postback", "link"])
    label = serializers.CharField()
    action = serializers.CharField(required=False)
    data = FormDataField(required=False)
    confirm = serializers.CharField(required=False, help_text=_("A question to ask before you send the action."))
    url = serializers.CharField(required=False)
    lasting = serializers.BooleanField(required=False)


class FactSerializer(serializers.Serializer):
    label = serializers.CharField()
    value = serializers.CharField()


class MessageSerializer(serializers.Serializer):
    seq = serializers.IntegerField()
    role = serializers.ChoiceField(Role.values)
    type = serializers.ChoiceField(MessageType.values)
    text = serializers.CharField()
    reply_to = serializers.IntegerField(allow_null=True)
    client_id = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()
    action = serializers.CharField(required=False, help_text=_("What the person pressed."))
    refusal = serializers.CharField(required=False, help_text=_("Why that action changed nothing."))
    understood = serializers.ListField(
        child=serializers.CharField(), required=False, help_text=_("What a typed message was taken to mean.")
    )
    buttons = ButtonSerializer(many=True, required=False)
    facts = FactSerializer(many=True, required=False)
    form_id = serializers.CharField(required=False)
    initial = FormDataField(required=False, help_text=_("Values to send back with the form."))
    modal_id = serializers.CharField(required=False)
    label = serializers.CharField(required=False, help_text=_("For the button that opens the modal."))
    kind = serializers.CharField(required=False, help_text=_("The kind of document."))
    content = serializers.DictField(required=False, help_text=_("The document's parts."))
    ends = serializers.CharField(required=False, help_text=_("The stream event that this message goes with."))
    switch_to = serializers.UUIDField(required=False, help_text=_("The conversation that the person asked for."))


class ConversationSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    reference = serializers.CharField()
    language = serializers.CharField()
    agent = serializers.CharField(allow_null=True)
    state = serializers.CharField(allow_null=True)
    details = serializers.DictField()
    asking = serializers.CharField(allow_null=True)
    pending = serializers.BooleanField(help_text=_("A reply is on its way and will arrive on the stream."))
    messages = MessageSerializer(many=True)


class CreatedConversationSerializer(ConversationSerializer):
    token = serializers.CharField()


class SwitchSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    url = serializers.CharField()
    token = serializers.CharField(required=False, help_text=_("Given if this conversation opened that one."))


class ExchangeSerializer(ConversationSerializer):
    switch_to = SwitchSerializer(required=False)


class FormFieldSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()
    type = serializers.CharField()
    required = serializers.BooleanField()
    help_text = serializers.CharField()
    value = serializers.JSONField(allow_null=True)
    choices = FactSerializer(many=True, required=False)


class FormSerializer(serializers.Serializer):
    title = serializers.CharField()
    text = serializers.CharField(help_text=_("What the person must be shown before they send the form."))
    fields = FormFieldSerializer(many=True)
