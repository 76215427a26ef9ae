from base64 import b64decode
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from core.qr import qr_code_uri


def test_a_qr_code_is_a_small_picture_that_another_library_reads():
    link = f"https://verify.example/invitations/{'aB3_x-9' * 6}/"
    uri = qr_code_uri(link)
    picture = Image.open(BytesIO(b64decode(uri.removeprefix("data:image/png;base64,"))))
    assert cv2.QRCodeDetectorAruco().detectAndDecode(np.array(picture.convert("L")))[0] == link
    assert len(uri) < 1000
