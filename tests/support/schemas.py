"""Each stored kind's schema. `python -m tests.support.schemas` writes the snapshots that are missing, and no other."""

import json
from importlib import import_module
from pathlib import Path

from bot.store.documents import Stored
from bot.tables.document import Section, TableDocument

SNAPSHOTS = Path(__file__).parents[1] / "bot" / "store" / "schemas"


def _ours(base):
    import_module("bot.app")
    return [model for model in base.__subclasses__() if model.__module__.startswith("bot.")]


def kinds():
    return {model.kind: model for model in _ours(Stored)}


def format_of(model):
    return model.model_fields["format"].default


def snapshot_file(model, number=None):
    return SNAPSHOTS / f"{model.kind}-{number or format_of(model)}.json"


def schema(model):
    """With no class's name or docstring in it, so that only a change to what is stored changes it."""
    whole = model.model_json_schema()

    def plain(node, names=False):
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            node = whole["$defs"][node["$ref"].rpartition("/")[2]] | {k: v for k, v in node.items() if k != "$ref"}
        dropped = () if names else ("title", "description", "$defs", "discriminator")
        return {key: plain(value, key == "properties") for key, value in node.items() if key not in dropped}

    found = plain(whole)
    if model is TableDocument:
        found["properties"]["front_ends"] = {section.name: schema(section) for section in _ours(Section)}
    return found


if __name__ == "__main__":
    for each in kinds().values():
        if not snapshot_file(each).exists():
            snapshot_file(each).write_text(json.dumps(schema(each), indent=1, sort_keys=True) + "\n")
            print(f"Wrote {snapshot_file(each)}")
