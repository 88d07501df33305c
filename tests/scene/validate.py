"""validate.py SCHEMA SCENE...: print y for each scene that the JSON Schema accepts, and n for each other."""

import json
import re
import sys
from pathlib import Path

import jsonschema  # type: ignore


def load(name: str) -> object:
    """Read JSON that may have comments."""
    text = Path(name).read_text(encoding="utf-8")
    return json.loads(re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', r"\1", text, flags=re.DOTALL))


schema = load(sys.argv[1])
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
print("".join("y" if validator.is_valid(load(name)) else "n" for name in sys.argv[2:]), end="")
