"""The forms of the journey. What they take goes into the task's encrypted columns, never into a message."""
