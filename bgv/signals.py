"""Signals for the apps above this one. Receivers run under the locks, so they must do nothing slow."""

from django.dispatch import Signal

task_moved = Signal()  # turn, task, transition
requester_notified = Signal()  # task, type, data: an event that its requester may know of
email_given = Signal()  # task, email: a receiver raises ValidationError to refuse the candidate's address
task_refunded = Signal()  # task: it ended before any check was begun, so whoever paid for it is owed the price
