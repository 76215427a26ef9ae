"""An email in the operator's brand. It is made from the plain text as it is sent, so the two cannot differ."""

import re
from email.mime.image import MIMEImage
from itertools import groupby
from typing import Any, NamedTuple

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from core.models.brand import Brand
from core.operator import get_operator

LOGO_PIXELS = (200, 52)


class Block(NamedTuple):
    lines: list[str]
    are_links: bool


def is_our_link(line: str) -> bool:
    """People's text may name any address, so only a line that is one of our own becomes a link."""
    return bool(re.fullmatch(rf"{re.escape(settings.PUBLIC_URL)}/\S*", line))


def blocks_of(body: str) -> list[Block]:
    return [
        Block(list(lines), are_links)
        for paragraph in re.split(r"\n\s*\n", body)
        for are_links, lines in groupby(paragraph.splitlines(), is_our_link)
    ]


class BrandedEmail(EmailMultiAlternatives):
    """The logo travels inside it, so opening it requests nothing."""

    def __init__(self, subject: str, body: str, brand: Brand, **options: Any) -> None:
        super().__init__(subject, body, **options)
        blocks = blocks_of(body)
        context: dict[str, Any] = {
            "subject": subject,
            "blocks": blocks,
            "main_link": next((block for block in blocks if block.are_links), None),
            "operator": get_operator(),
            "brand": brand,
            "shades": brand.light,
        }
        if brand.logo:
            logo = MIMEImage(brand.logo_jpeg, "jpeg")
            context["logo_id"] = f"{brand.logo_digest}@logo"
            context["logo_size"] = brand.logo_size_within(*LOGO_PIXELS)
            logo["Content-ID"] = f"<{context['logo_id']}>"
            logo.add_header("Content-Disposition", "inline", filename="logo.jpg")
            self.attach(logo)
        self.attach_alternative(render_to_string("core/email.html", context), "text/html")

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        if self.attachments:  # as "mixed", some programs would list the logo as a file and not show it
            message.set_type("multipart/related")
            message.set_param("type", "multipart/alternative")
        return message
