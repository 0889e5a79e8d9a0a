"""A server on the Python MCP SDK: over stdio, or with a port as its argument, over Streamable HTTP."""

import base64
import os
import sys
from typing import Annotated

from mcp.server.mcpserver import Elicit, Image, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import BlobResourceContents, CallToolResult, EmbeddedResource, TextContent, ToolAnnotations
from pydantic import BaseModel

server = MCPServer("orders", instructions="Look an order up before you cancel it.")
READS = ToolAnnotations(read_only_hint=True)


class Order(BaseModel):
    id: int
    item: str


class Query(BaseModel):
    ids: list[int]
    item: str | None = None


class Reason(BaseModel):
    reason: str


@server.tool(annotations=READS)
def find(query: Query) -> list[Order]:
    return [Order(id=id, item=query.item or "tea") for id in query.ids]


@server.tool(annotations=READS)
def count() -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text="Counted.")], structured_content={"open": 2})


@server.tool(annotations=READS)
def invoice():
    blob = base64.b64encode("total,€5".encode()).decode()
    resource = BlobResourceContents(uri="orders://1.csv", mime_type="text/csv", blob=blob)
    return [EmbeddedResource(type="resource", resource=resource), Image(data=b"\x89PNG", format="png")]


@server.tool(annotations=READS)
def settings() -> str:
    return f"key {os.environ['API_KEY']}"


@server.tool(annotations=READS)
def broken() -> str:
    raise ToolError("No stock list.")


def ask_reason() -> Elicit[Reason]:
    return Elicit("Why?", Reason)


@server.tool()
def cancel(id: int, why: Annotated[Reason, Resolve(ask_reason)]) -> str:
    return f"Cancelled {id}: {why.reason}"


if len(sys.argv) > 1:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
else:
    server.run()
