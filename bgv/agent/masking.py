"""Messages are not encrypted, so a birth date is hidden before its message is stored."""

import re

from django.utils.translation import gettext as _

from bgv.states import State
from chat.turns import Turn

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
HINDI_MONTH = r"(जन|फ़?र|फ़र|मार्|अप्रै|मई|जून|जुला|अग|सित|अक्|नव|दिस)[\u0900-\u0963]{0,6}"
DAY = r"\d\d?(st|nd|rd|th)?"
IN_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d ?\d\d ?(19|20|१९|२०)\d\d"
IN_WORDS = rf"({DAY}[- ]?({MONTH}|{HINDI_MONTH})|{MONTH} {DAY})[-, ]{{0,2}}\d{{4}}"
DATE = re.compile(rf"\b({IN_FIGURES}|{IN_WORDS})\b", re.IGNORECASE)
BIRTH = re.compile(r"\b(birth\w*|born|d\.?o\.?b|jana?m)\b|जन्म|पैदा", re.IGNORECASE)


def hide_birth_date(turn: Turn) -> None:
    """While the card and its details are being taken, any date is likely to be that one."""
    text = turn.message.text if turn.message else ""
    is_likely = turn.conversation.state in (State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED) or BIRTH.search(text)
    if turn.message and is_likely and DATE.search(text):
        turn.message.text = DATE.sub("XX/XX/XXXX", text)
        turn.say(_("I've hidden the date in your message. Please give a date of birth only in a form."))
