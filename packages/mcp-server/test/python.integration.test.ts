import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { peer } from './python-peer.mjs';

const { MCP_PYTHON: python } = process.env;
if (!python) throw new Error('Set MCP_PYTHON, or run .ci/suites/python-mcp.sh.');

async function targetOf(transport) {
  if (transport === 'stdio') return [process.execPath, join(import.meta.dirname, 'python-peer.mjs')];
  const server = await peer().startOn(0);
  onTestFinished(() => server.close());
  return [server.url];
}

test.each([
  ['stdio', '2026-07-28', 'auto'],
  ['stdio', '2025-11-25', 'legacy'],
  ['HTTP', '2026-07-28', 'auto'],
  ['HTTP', '2025-11-25', 'legacy'],
])("the Python SDK's client lists, calls and approves over %s, on %s", async (transport, version, mode) => {
  const client = join(import.meta.dirname, 'python-client.py');
  const { stdout } = await promisify(execFile)(python, [client, mode, ...(await targetOf(transport))]);
  expect(JSON.parse(stdout)).toEqual({
    version,
    instructions: 'Add before you wipe.',
    readOnly: { add: true, wipe: false },
    added: { sum: 5 },
    progress: [[1, 2]],
    refused: true,
    asked: [expect.stringContaining('wipe')],
    wiped: 'Wiped.',
  });
});
