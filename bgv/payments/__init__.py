"""Taking money and giving it back. docs/payments.md explains the races."""
