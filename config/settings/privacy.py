"""Staff sign-in, and how long data is kept."""
