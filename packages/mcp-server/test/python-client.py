"""Uses a server through the Python MCP SDK, and prints what it saw as JSON: python-client.py MODE URL-OR-COMMAND..."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from mcp_types import ElicitResult

mode, target, *args = sys.argv[1:]


async def main():
    asked, progress = [], []

    async def approve(_context, params):
        asked.append(params.message)
        return ElicitResult(action="accept", content={"approve": True})

    async def on_progress(done, total, _message):
        progress.append([done, total])

    server = target if target.startswith("http://") else StdioServerParameters(command=target, args=args)
    async with Client(server, mode=mode, elicitation_callback=approve) as client:
        tools = (await client.list_tools()).tools
        added = await client.call_tool("add", {"a": 2, "b": 3}, progress_callback=on_progress)
        refused = await client.call_tool("add", {"a": "two"})
        wiped = await client.call_tool("wipe", {})
        seen = {
            "version": client.protocol_version,
            "instructions": client.instructions,
            "readOnly": {tool.name: bool(tool.annotations.read_only_hint) for tool in tools},
            "added": added.structured_content,
            "progress": progress,
            "refused": refused.is_error,
            "asked": asked,
            "wiped": wiped.content[0].text,
        }
    print(json.dumps(seen))


asyncio.run(main())
