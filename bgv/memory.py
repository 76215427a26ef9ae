from chat.memory import Memory


class VerificationMemory(Memory):
    reading_failed: bool = False  # so the person may type the card's details
    billing_state: str = ""  # the GST code of where they live, for their invoice
