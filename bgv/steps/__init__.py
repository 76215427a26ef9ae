"""What the person and staff do to a task. Each step takes a turn, which holds the lock."""
