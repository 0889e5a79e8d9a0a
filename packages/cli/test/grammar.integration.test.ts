import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { world } from './world.js';

const { LLAMA_URL, LLAMA_LOG } = process.env;
if (!LLAMA_URL || !LLAMA_LOG) throw new Error('Run .ci/suites/llama.sh.');

async function forceCall(tools) {
  const request = { messages: [{ role: 'user', content: 'Hi' }], tools, tool_choice: 'required', max_tokens: 1 };
  const response = await fetch(`${LLAMA_URL}/chat/completions`, { method: 'POST', body: JSON.stringify(request) });
  expect(response.status, await response.text()).toBe(200);
}

// Over one pattern that it cannot read, the server drops the grammar of all tools, and says so only in its log.
test("llama.cpp makes a grammar of the assistant's tools", async (t) => {
  const { ask, model } = await world(t);
  await ask('Hello');
  const { tools } = model.requests[0];
  expect(tools.length).toBeGreaterThan(20);
  await forceCall(tools);

  // A tool that is known to fail shows that the log has caught up, and that failures still appear in it.
  const parameters = { type: 'object', properties: { a: { type: 'string', pattern: '^\\Qmarker$' } } };
  await forceCall([{ type: 'function', function: { name: 'marker', description: '', parameters } }]);
  const failures = () => readFileSync(LLAMA_LOG, 'utf8').match(/.*error parsing grammar.*/g) ?? [];
  await vi.waitFor(() => expect(failures().join()).toContain('marker'), { timeout: 30_000 });
  expect(failures()).toHaveLength(1);
});
