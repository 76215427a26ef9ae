"""The person's own steps, up to the payment, and the ways out. Each step takes a turn, which holds the lock."""
