"""Prints the JSON Schema of what each route takes and answers. `npm run types` turns it into declarations."""

import json
import tempfile
from pathlib import Path

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema
from typing_extensions import TypedDict

from companion.commands.serve import served
from companion.server.contract import Refusal, answer_types, body_types


class ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # each titled field would become a type of its own

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        """Ours hold items of one type, which json2ts would lose in a tuple."""
        return {"type": "array", "items": self.generate_inner(schema["items_schema"][0])}


with tempfile.TemporaryDirectory() as data, served(Path(data), "none") as parts:
    Answers = TypedDict("Answers", answer_types(parts.hosting.app))
    Bodies = TypedDict("Bodies", body_types(parts.hosting.app))


class Contract(TypedDict):
    answers: Answers
    bodies: Bodies
    refusal: Refusal


print(json.dumps(TypeAdapter(Contract).json_schema(schema_generator=ForTypeScript)))
