// Shows that the harness fails a contender that skips work. Doubles as that contender.
import assert from 'node:assert/strict';
import { create as createFloor } from './contenders/floor-fetch.mjs';
import { sample, startMock } from './lib/sample.mjs';

// Each entry: the failure expected, and an edit to the outgoing request body.
const cheats = {
  'drops-history': [/expected 6 messages/, ({ messages }) => messages.splice(2, Math.max(0, messages.length - 4))],
  'drops-tool': [/expected 10 tools/, ({ tools }) => tools.pop()],
  'drops-schema': [/schema of lookup_9/, ({ tools }) => (tools[9].function.parameters = {})],
  'trims-result': [/tool result wrong/, ({ messages }) => Object.assign(messages[3] ?? {}, { content: 'ok' })],
  'drops-arguments': [
    /tool call altered/,
    ({ messages }) => Object.assign(messages[2]?.tool_calls[0].function ?? {}, { arguments: '{}' }),
  ],
  'merges-deltas': [/wrong answer/, () => {}],
};

export function create(config) {
  const cheat = new URL(import.meta.url).searchParams.get('cheat');
  const { fetch } = globalThis;
  globalThis.fetch = (url, init) => {
    const body = JSON.parse(init.body);
    cheats[cheat]?.[1](body);
    return fetch(url, { ...init, body: JSON.stringify(body) });
  };
  const run = createFloor(config);
  if (cheat !== 'merges-deltas') return run;
  return async (prompt, onText) => {
    let text = '';
    await run(prompt, (delta) => (text += delta));
    onText(text);
  };
}

if (import.meta.main) {
  const mock = await startMock();
  try {
    assert.equal((await sample(mock, import.meta.url, 'short')).steps, 900);
    for (const [cheat, [failure]] of Object.entries(cheats)) {
      const { error } = await sample(mock, `${import.meta.url}?cheat=${cheat}`, 'short');
      assert.match(error ?? 'passed', failure);
      console.log(`caught ${cheat}: ${error}`);
    }
  } finally {
    mock.stop();
  }
}
