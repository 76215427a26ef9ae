"""Photographing the card with a phone, for someone whose chat is on a computer.

The QR code is there for anyone in the room to scan. So it binds to the first phone that opens it, and takes a photo
only after the owner has entered the number which that phone shows.
"""

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from bgv.models.photos import PhotoLink
from bgv.states import State
from chat.access import Caller
from chat.incoming import Incoming, receive_within_limits
from chat.models import Conversation
from chat.turns import Turn
from core.audit import audit
from core.digits import in_ascii_digits
from core.models.links import digest_of

NUMBER_TRIES = 3


def wants_card(conversation: Conversation) -> bool:
    is_busy = conversation.work_id or conversation.taken_by_id
    return conversation.state == State.PAN_UPLOAD_REQUESTED and not is_busy


def make_photo_link(turn: Turn, id_type: str) -> str:
    """Ends any earlier one. Only its digest is stored, so show it at once, and never in a message."""
    conversation = turn.conversation
    PhotoLink.objects.filter(task=conversation.task).delete()
    link, url = PhotoLink.build(
        task=conversation.task, visitor=conversation.visitor, step_seq=conversation.step_seq, id_type=id_type
    )
    link.save()
    return url


def is_live(link: PhotoLink) -> bool:
    conversation = link.task.conversation
    is_same_step = (link.visitor, link.step_seq) == (conversation.visitor, conversation.step_seq)
    return link.is_usable and link.tries < NUMBER_TRIES and is_same_step and wants_card(conversation)


def bind_phone(link: PhotoLink, cookie: str) -> bool:
    """Of several phones, only the first gets True."""
    unbound = PhotoLink.objects.usable().filter(pk=link.pk, phone="")
    return bool(unbound.update(phone=digest_of(cookie), number=get_random_string(4, "0123456789")))


def is_bound_to(link: PhotoLink, cookie: str) -> bool:
    return constant_time_compare(link.phone, digest_of(cookie))


def pair_phone(turn: Turn, link: PhotoLink, number: str) -> bool:
    """Let the turn commit, so that a wrong number is counted."""
    if link.is_paired:
        return True
    if not (link.number and constant_time_compare(link.number, in_ascii_digits("".join(number.split())))):
        link.tries += 1
        link.save(update_fields=["tries"])
        return False
    link.is_paired, link.expires_at = True, timezone.now() + PhotoLink.LIFETIME  # time to take the photo
    link.save(update_fields=["is_paired", "expires_at"])
    audit(turn.actor, "phone.paired", link.task, conversation_id=turn.conversation.pk)
    turn.say(_("Your phone is connected. Take the photo on it within two minutes, and I'll carry on here."))
    return True


def send_photo(link: PhotoLink, photo: UploadedFile, address: str) -> bool:
    """It is the chat's own upload, with its limits and screening. Raises InvalidForm for a file that is no photo."""
    incoming = Incoming(
        client_id=f"photo-link-{link.pk}",  # so two that arrive together are one upload
        action="pan_upload_modal",
        data={"is_own_card": True, "id_type": link.id_type},  # declared before the link was made
        files=MultiValueDict({"file": [photo]}),
        reply_to=link.step_seq + 1,
    )
    exchange = receive_within_limits(link.task.conversation_id, Caller(visitor=link.visitor, address=address), incoming)
    link.spend()
    return "refusal" not in exchange.messages[0].payload
