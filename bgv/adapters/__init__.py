"""Each outside service's protocol, with no word of tasks or tables. `payments` and `checks` act on the answers."""
