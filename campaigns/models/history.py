"""What the fold says of each entry, for the timeline, the accounts and the service records."""

from django.db import models

from armory.models import amount_field
from campaigns.models.campaign import Entry
from campaigns.models.forces import Force, Unit


class Happening(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="happening")
    kind = models.CharField(max_length=20)
    summary = models.TextField()
    reason = models.TextField(blank=True)
    notes = models.JSONField()
    snags = models.JSONField(help_text="What no longer adds up, and has not been settled.")
    unsettled = models.BooleanField()
    void = models.BooleanField()
    corrected_by = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-entry__number"]

    def __str__(self) -> str:
        return self.summary


class Dealing(models.Model):
    """A force's part in an entry. Its treasury is the sum of these amounts."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="dealings")
    force = models.ForeignKey(Force, models.CASCADE, related_name="dealings")
    amount = amount_field()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "force"], name="one_dealing_an_entry")
        ]

    def __str__(self) -> str:
        return str(self.amount)


class ServiceLine(models.Model):
    """A line of a unit's service record, with where it left the unit."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="service_lines")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="service_lines")
    text = models.TextField()
    level = models.PositiveIntegerField()
    experience = models.PositiveIntegerField()
    morale = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "unit"], name="one_service_line_an_entry")
        ]

    def __str__(self) -> str:
        return self.text
