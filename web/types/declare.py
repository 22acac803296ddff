"""Prints the JSON Schema of the page's contract. `npm run types` turns it into declarations."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema

from companion.server.contract import Contract


class ForTypeScript(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # each titled field would become a type of its own

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        """Ours hold items of one type, which json2ts would lose in a tuple."""
        return {"type": "array", "items": self.generate_inner(schema["items_schema"][0])}


print(json.dumps(TypeAdapter(Contract).json_schema(schema_generator=ForTypeScript)))
