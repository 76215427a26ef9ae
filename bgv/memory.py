from chat.memory import Memory


class VerificationMemory(Memory):
    reading_failed: bool = False  # so the person may type the card's details
    sandbox_code: str = ""  # the email code, if the sandbox shows it in the chat
