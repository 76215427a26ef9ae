"""QR codes for pages. `core.pdf` draws those in PDFs."""

from base64 import b64encode
from io import BytesIO

import zxingcpp

PIXELS_A_MODULE = 4


def qr_code_uri(text: str) -> str:
    """A PNG for an `img`, with its white border. A page may have hundreds, and as SVG each is several times larger."""
    from PIL import Image

    # Any mask suits a random token, and looking for the best takes six times as long.
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M", data_mask=2)
    picture = Image.fromarray(code.to_image(scale=PIXELS_A_MODULE))
    picture.convert("1", dither=Image.Dither.NONE).save(png := BytesIO(), "PNG")
    return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
