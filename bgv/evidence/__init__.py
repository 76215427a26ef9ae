"""What is learnt about a check: keeping it, comparing it with the claim, and flagging what staff should look at."""
