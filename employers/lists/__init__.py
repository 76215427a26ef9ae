"""Reading a list of people, as HR really saves it."""
