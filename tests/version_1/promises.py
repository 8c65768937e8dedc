"""Where a later OpenAPI schema would break a program that was written to an earlier one."""

_UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
_LOWER_BOUNDS = ("minimum", "minLength", "minItems")


def broken_promises(old, new):
    comparison = _Comparison(old, new)
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            if now := new["paths"].get(path, {}).get(method):
                yield from comparison.operations(was, now, f"{method} {path}")
            else:
                yield f"{method} {path} is gone"


class _Comparison:
    def __init__(self, old, new):
        self.shapes = old["components"]["schemas"], new["components"]["schemas"]
        self.seen = set()

    def operations(self, was, now, place):
        yield from self.compare(_parameters(was), _parameters(now), place, sent=True)
        bodies = [(was.get("requestBody", {}), now.get("requestBody", {}), True)]
        bodies += [(a, now["responses"].get(code), False) for code, a in was["responses"].items()]
        for old, new, sent in bodies:
            if new is None or old.get("content", {}).keys() - new.get("content", {}).keys():
                yield f"{place} has lost a status or a content type"
                continue
            for kind, content in old.get("content", {}).items():
                yield from self.compare(
                    content["schema"], new["content"][kind]["schema"], place, sent
                )

    def compare(self, was, now, place, sent):
        """What is sent may become freer, and what is answered may gain fields."""
        if "$ref" in was:
            if (pair := (was["$ref"], now.get("$ref"), sent)) in self.seen:
                return
            self.seen.add(pair)
        was, now = map(_resolved, (was, now), self.shapes)
        if any(_changes(was, now, sent)):
            yield f"{place} has changed"
        parts = _parts(now)
        for name, part in _parts(was).items():
            if name in parts:
                yield from self.compare(part, parts[name], f"{place} {name}", sent)
            else:
                yield f"{place} {name} is gone"


def _changes(was, now, sent):
    giver, taker = (was, now) if sent else (now, was)
    yield was.get("type") != now.get("type")
    yield giver.get("nullable") and not taker.get("nullable")
    yield set(taker.get("required", ())) - set(giver.get("required", ()))
    if sent:
        yield "enum" in now and not set(was.get("enum", [object()])) <= set(now["enum"])
        yield any(now[b] < was.get(b, float("inf")) for b in _UPPER_BOUNDS if b in now)
        yield any(now[b] > was.get(b, float("-inf")) for b in _LOWER_BOUNDS if b in now)


def _resolved(shape, shapes):
    return shapes[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def _parts(shape):
    inner = {f"({key})": shape.get(key) for key in ("items", "additionalProperties")}
    for key in ("allOf", "anyOf", "oneOf"):
        inner |= {f"({key} {number})": part for number, part in enumerate(shape.get(key, ()))}
    every = inner | shape.get("properties", {})
    return {name: part for name, part in every.items() if isinstance(part, dict)}


def _parameters(operation):
    parameters = operation.get("parameters", ())
    return {
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }
