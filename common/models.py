import uuid

from django.db import models


class PublicModel(models.Model):
    """A row that appears in addresses, under an id that cannot be guessed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True


class Receipt(models.Model):
    """Proof that a write was applied, with the answer to give if it is sent again."""

    key = models.CharField(primary_key=True, max_length=64)
    fingerprint = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    status = models.PositiveSmallIntegerField(null=True, help_text="Null if no answer is kept.")
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.key
