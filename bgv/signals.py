"""How the apps above this one hear of tasks and money. Receivers run under the locks, so they must do nothing slow."""

from django.dispatch import Signal

task_moved = Signal()  # turn, task, transition
task_refunded = Signal()  # task: it ended before any check was begun, so whoever paid for it is owed the price

# Only for payments that have no task.
payment_received = Signal()  # receipt: money that was due, and is kept
refund_changed = Signal()  # refund: it was asked for, was found at the gateway, has settled, or was repaid by staff
