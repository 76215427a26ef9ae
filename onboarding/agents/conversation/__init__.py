"""ConversationAgent: leads the dialogue, and takes typed text and forms."""
