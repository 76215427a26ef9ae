"""The four agents. A model proposes values and wording; their code validates these and picks the next state."""
