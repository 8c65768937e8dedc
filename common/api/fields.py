from decimal import Decimal, InvalidOperation
from typing import Any

from rest_framework import serializers

from common.text import clean_text


class TextField(serializers.CharField):
    """Text that is safe to store: one line, unless `multiline`."""

    def __init__(self, *, multiline: bool = False, **options: Any) -> None:
        self.multiline = multiline
        super().__init__(**options)

    def to_internal_value(self, data: Any) -> str:
        return clean_text(super().to_internal_value(data), multiline=self.multiline)


class DecimalField(serializers.DecimalField):
    """Refuses a number such as 1e300, on which the usual field breaks while rounding it."""

    def to_internal_value(self, data: Any) -> Decimal:
        try:
            return super().to_internal_value(data)
        except InvalidOperation:
            raise serializers.ValidationError("That number is far too large.") from None
