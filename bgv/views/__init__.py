"""Pages and webhooks outside the chat."""
