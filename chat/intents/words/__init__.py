"""Word lists, in the notation that `chat.intents.vocabulary` describes. English and Hinglish."""
