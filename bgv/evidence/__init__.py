"""What is learnt about a check, and the files that come with it."""
