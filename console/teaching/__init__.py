"""Where staff teach the chat its topics, and see what it could not answer."""
