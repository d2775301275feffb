"""Lists the ways in which one OpenAPI document would break a client written against another."""

_TIGHTER = {"minimum": 1, "minLength": 1, "minItems": 1, "maximum": -1, "maxLength": -1, "maxItems": -1}


def breaking_changes(old, new):
    return list(_Comparison(old, new).document())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def document(self):
        for section in (
            "schemas",
            "examples",
        ):  # Generated clients name the schemas; the examples are the codes.
            yield from _removed(section, self.old["components"][section], self.new["components"][section])
        for path, operations in self.old["paths"].items():
            yield from _removed(path, operations, current := self.new["paths"].get(path, {}))
            for method in operations.keys() & current.keys():
                yield from self.operation(f"{method} {path}", operations[method], current[method])

    def operation(self, where, old, new):
        if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
            yield f"{where}: security changed"
        for fixed in ("operationId", "tags"):
            if old.get(fixed) != new.get(fixed):
                yield f"{where}: {fixed} changed"
        yield from self.schema(where, _inputs(old), _inputs(new), sent=True)
        yield from _removed(where, old["responses"], new["responses"])
        for status in old["responses"].keys() & new["responses"].keys():
            before, after = old["responses"][status], new["responses"][status]
            yield from _removed(f"{where} {status}", before.get("headers", {}), after.get("headers", {}))
            yield from self.schema(f"{where} {status}", _bodies(before), _bodies(after), sent=False)

    def schema(self, where, old, new, *, sent):
        before, after = _variants(self.old, old), _variants(self.new, new)
        yield from _removed(where, before, after)
        if not sent:  # A new event type is allowed; a new null or a new kind of value is not.
            yield from (
                f"{where}: may now be {name}" for name in after.keys() - before.keys() if ":" not in name
            )
        for name in before.keys() & after.keys():
            yield from self.variant(where, before[name], after[name], sent=sent)

    def variant(self, where, old, new, *, sent):
        if "enum" in new:
            yield from _removed(where, old.get("enum", ["any value"] if sent else []), new["enum"])
        for fixed in ("default", "format", "pattern"):
            if old.get(fixed) != new.get(fixed):
                yield f"{where}: {fixed} changed"
        for bound, direction in _TIGHTER.items():
            if sent and bound in new and (bound not in old or (new[bound] - old[bound]) * direction > 0):
                yield f"{where}: {bound} is tighter"
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        yield from (f"{where}.{name}: required changed" for name in (now - was if sent else was - now))

        before, after = old.get("properties", {}), new.get("properties", {})
        yield from _removed(where, before, after)
        for name in before.keys() & after.keys():
            yield from self.schema(f"{where}.{name}", before[name], after[name], sent=sent)
        if "items" in old:
            yield from self.schema(f"{where}[]", old["items"], new.get("items", {}), sent=sent)


def _removed(where, old, new):
    return (f"{where}: {name} was removed" for name in old if name not in new)


def _inputs(operation):
    """The parameters and the body, as if they were one object's fields."""
    fields = {parameter["name"]: parameter for parameter in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        fields["body"] = body | body["content"]["application/json"]
    required = [name for name, field in fields.items() if field.get("required")]
    return {"properties": {name: field["schema"] for name, field in fields.items()}, "required": required}


def _bodies(response):
    return {
        "properties": {media: body.get("schema", {}) for media, body in response.get("content", {}).items()}
    }


def _variants(document, schema):
    """A union's members by their JSON type, or by "type:..." for an event."""
    if "$ref" in schema:
        return _variants(document, document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return {name: variant for member in members for name, variant in _variants(document, member).items()}
    tag = schema.get("properties", {}).get("type", {}).get("const")
    return {f"type:{tag}" if tag else schema.get("type", "any"): schema}
