"""The Celery app. It is imported only by a process that queues or fights battles."""

from celery import Celery

# The fix-up for Django would put the current folder on the import path, and reconnect to the
# database for every task.
app = Celery("muster", fixups=[], include=["simulations.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Without this, other threads would get a blank app of their own.
app.set_default()
