"""The chat on the operator's own websites. See docs/widget.md."""
