from typing import Any

from rest_framework.serializers import BaseSerializer


def validated(
    serializer_class: type[BaseSerializer[Any]], data: Any, *, partial: bool = False
) -> dict[str, Any]:
    """A request's body or query as keyword arguments for a service, or else a 400."""
    serializer = serializer_class(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
