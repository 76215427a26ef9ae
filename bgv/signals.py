"""How the apps above this one hear of a task. Receivers run inside the turn, so they must do nothing slow."""

from django.dispatch import Signal

task_moved = Signal()  # turn, task, transition
