"""A page that is never framed opens in a new tab, which has none of the widget's storage. A hand-off lets it in."""

from uuid import UUID

from django.core.exceptions import BadRequest

from chat.models import Message, Role
from core.forms import is_local_path
from core.models import HandOff

MAX_ADDRESS_LENGTH = 2000
RECENT_MESSAGES = 200


def start_hand_off(visitor: UUID, destination: str) -> str:
    """Returns the token that the new tab must post."""
    if not (is_own_page(destination) or was_offered(visitor, destination)):
        raise BadRequest
    hand_off, token = HandOff.with_new_token(visitor=visitor, destination=destination)
    hand_off.save()
    return token


def is_own_page(address: str) -> bool:
    return address.isprintable() and len(address) <= MAX_ADDRESS_LENGTH and is_local_path(address)


def was_offered(visitor: UUID, address: str) -> bool:
    """The payment page is the gateway's. A hand-off leaves this site only for a button that the chat showed."""
    offers = Message.objects.filter(conversation__visitor=visitor, role=Role.ASSISTANT, payload__has_key="buttons")
    payloads = offers.order_by("-pk").values_list("payload", flat=True)[:RECENT_MESSAGES]
    return any(button.get("url") == address for payload in payloads for button in payload["buttons"])


def use_hand_off(token: str) -> HandOff | None:
    hand_off = HandOff.objects.with_token(token).first()
    return hand_off if hand_off and hand_off.spend() else None
