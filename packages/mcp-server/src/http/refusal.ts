/** The code that the SDK gives to refusals at the HTTP level. */
const SERVER_ERROR = -32000;

/** An HTTP error whose body is a JSON-RPC error, which MCP clients show. */
export function refusal(
  status: number,
  message: string,
  headers?: Record<string, string>,
  code = SERVER_ERROR,
): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message }, id: null }, { status, headers });
}
