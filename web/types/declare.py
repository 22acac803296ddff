"""Prints the JSON Schema of the page's contract. `npm run types` turns it into declarations."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from companion.server.contract import Contract


class Untitled(GenerateJsonSchema):
    """Each titled field would become a type of its own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


print(json.dumps(TypeAdapter(Contract).json_schema(schema_generator=Untitled)))
