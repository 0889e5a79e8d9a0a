import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAgent } from '@x/agent-base';
import { resolveModel } from '@x/agent-base/providers';
import { describe, expect, onTestFinished, test } from 'vitest';
import weatherAgent from './weather-agent.mjs';

const { TRAINED_MODEL_URL, LITELLM_URL, LITELLM_KEY } = process.env;
if (!TRAINED_MODEL_URL || !LITELLM_URL) throw new Error('Run .ci/suites/trained-model.sh.');

const ROOT = join(import.meta.dirname, '../../..');
const QUESTION = 'What is the temperature in Oslo?';

/** Only the tool knows the temperature, so an answer that has it has used the result. */
function expectCallAndAnswer(events) {
  const ofType = (...types) => events.filter(({ type }) => types.includes(type));
  expect(ofType('reply')).toMatchObject([
    { finish: 'tool_calls', toolCalls: [{ name: 'get_weather', args: { city: 'Oslo' } }] },
    { finish: 'stop', text: expect.stringContaining('17 degrees') },
  ]);
  expect(ofType('tool-finished')).toMatchObject([{ status: 'ok' }]);
  expect(ofType('warning', 'attempt-discarded')).toEqual([]);
  for (const { usage } of ofType('reply')) expect(Math.min(usage.input, usage.output)).toBeGreaterThan(0);
}

describe.each([
  ['llama.cpp', 'Chat Completions', 'llamacpp', TRAINED_MODEL_URL],
  ['llama.cpp', 'Responses', 'openai', TRAINED_MODEL_URL],
  ['llama.cpp', 'Messages', 'anthropic', TRAINED_MODEL_URL],
  ['LiteLLM', 'Chat Completions', 'openai-chat', LITELLM_URL],
  ['LiteLLM', 'Responses', 'openai', LITELLM_URL],
  ['LiteLLM', 'Messages', 'anthropic', LITELLM_URL],
  ['LiteLLM', 'Gemini', 'gemini', `${LITELLM_URL}beta`],
])('on %s, over %s, the model calls a tool and answers', (_server, _wire, preset, baseURL) => {
  test('from the library', async () => {
    const events = [];
    const model = resolveModel(`${preset}/smollm2`, { baseURL, apiKey: LITELLM_KEY });
    await createAgent({ ...weatherAgent, model }).run(QUESTION, { onEvent: (event) => events.push(event) });
    expectCallAndAnswer(events);
  });

  test('from npm start', async () => {
    const home = mkdtempSync(join(tmpdir(), 'trained-'));
    onTestFinished(() => rmSync(home, { recursive: true, force: true }));
    const cwd = join(home, 'project');
    mkdirSync(join(cwd, 'agents'), { recursive: true });
    const module = `import { defineAgent } from '@x/cli';
      import weather from ${JSON.stringify(join(import.meta.dirname, 'weather-agent.mjs'))};
      export default defineAgent(weather);`;
    writeFileSync(join(cwd, 'agents/weather.ts'), module);
    const keys = { OPENAI_API_KEY: LITELLM_KEY, ANTHROPIC_API_KEY: LITELLM_KEY, GEMINI_API_KEY: LITELLM_KEY };
    const env = { PATH: process.env.PATH, HOME: home, npm_config_update_notifier: 'false', ...keys };
    const start = (...args) =>
      promisify(execFile)('npm', ['start', '--silent', '--prefix', ROOT, '--', ...args], { cwd, env });

    await start('trust');
    const { stdout } = await start(
      'weather',
      QUESTION,
      '--json',
      '--model',
      `${preset}/smollm2`,
      '--base-url',
      baseURL,
    );
    expectCallAndAnswer(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  });
});
