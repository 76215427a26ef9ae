"""PDFs and logos, as a founder would bring them."""

import io

import typst
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from core.pdf import FONTS

ABOUT = "Kaveri Coldchain is a manufacturer of solar cold rooms for farmers and fishing harbours across South India."
BROCHURE = f"""
= Kaveri Coldchain
== About us
{ABOUT}
== Our products
- Ripening chambers
- Blast freezers
- Milk chillers
== Contact us
Email: sales\\@kavericold.in
"""


def pdf_of(markup):
    source = f'#set page(paper: "a5")\n#set text(font: "Noto Sans")\n{markup}'
    return typst.compile(source.encode(), font_paths=[FONTS], ignore_system_fonts=True)


def upload(content, name="Brochure.pdf"):
    return {"file": SimpleUploadedFile(name, content)}


def logo_of(colour="navy", ground=(0, 0, 0, 0), kind="PNG", size=(300, 100)):
    picture = Image.new("RGBA", size, ground)
    ImageDraw.Draw(picture).ellipse((50, 20, 250, 80), outline=colour, width=8)
    picture.convert("RGB" if kind == "JPEG" else "RGBA").save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()
