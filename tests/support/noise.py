"""Seeded random JSON, and damage to it."""

ODD_VALUES = [
    None, True, False, 0, -1, 1, 2**31, 2**63, -(2**63), 0.5, 1e308, -1e-9, "", " ", "null", "0",
    "[]", "{}", "[1", "Walls", "墙 é", '"\\', "\x00", "\ud800", "2024-05-01T10:00:00+02:00", [], {},
]  # fmt: skip


def json_value(random, depth=3, scale=4):
    """Any JSON value. Containers and strings have up to `scale` members."""
    kind = random.randrange(5 if depth else 3)
    if kind == 0:
        return random.choice([None, True, random.randrange(-999, 10**6), random.random()])
    if kind in (1, 2):
        return "".join(random.choices('ab é墙"\\\n}😀', k=random.randrange(scale * kind**3)))
    count = random.randrange(scale)
    members = [json_value(random, depth - 1, random.choice([2, 5, 5, 60])) for _ in range(count)]
    return members if kind == 3 else {f"k{index}": each for index, each in enumerate(members)}


def fitting(random, schema):
    """A value that has the schema's shape, though not always its bounds."""
    if "anyOf" in schema:
        return fitting(random, random.choice(schema["anyOf"]))
    if "enum" in schema:
        return random.choice(schema["enum"])
    if schema["type"] == "object":
        return {
            key: fitting(random, member)
            for key, member in schema.get("properties", {}).items()
            if key in schema.get("required", ()) or random.random() < 0.3
        }
    if schema["type"] == "array":
        count = schema.get("minItems", 0) + random.randrange(3)
        return [fitting(random, schema["items"]) for _ in range(count)]
    samples = {
        "string": ["7", "Walls", "Level 1", "Mark", "OST_Doors", "墙 é"],
        "number": [0, 1, 2.5, 200, 3000, -40],
        "integer": [1, 2, 5, 101, 1000],
        "boolean": [True, False],
    }
    return random.choice(samples[schema["type"]])


def damaged(random, value):
    """`value` with one member, at any depth, replaced or dropped."""
    if not isinstance(value, (dict, list)) or not value or random.random() < 0.15:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.15:
        del copy[key]
    else:
        copy[key] = damaged(random, value[key])
    return copy


def damaged_bytes(random, data):
    data = bytearray(data)
    for _ in range(random.randrange(1, 4)):
        at = random.randrange(len(data) + 1)
        data[at : at + random.randrange(3)] = random.choices(
            b'{}[]",:\\0e-\xff\xe5 ', k=random.randrange(3)
        )
    return bytes(data)
