// Each target gives valid `samples`, and `parse`, which must return or throw an AgentError for any text.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as works from '@x/agent-works';
import { resolveModel } from '@x/agent-works/providers';
import { scriptedModel } from '@x/agent-works/testing';
import { referencesIn } from '../../../context/src/pruning/references.ts';
import { openAnswers } from '../../../focus/src/checkpoint.ts';
import { findJson } from '../../../focus/src/find-json.ts';
import { clientAddress, parseRange } from '../../../mcp-server/src/http/addresses.ts';
import { readPage } from '../../../tools-scrape/src/page.ts';
import { checkSqlite } from '../../../tools-sql/src/sqlite/check.ts';
import { statementsOf } from '../../../tools-sql/src/statement.ts';
import { calledNames } from '../../../tools-sql/src/tokens.ts';
import * as valid from './samples.mjs';

function saved(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const pay = works.defineTool({ name: 'pay', description: 'Pay.', input: { type: 'object' }, execute: () => 'Paid.' });

/** The response comes from memory: nothing is sent. */
const wire = (name) => () => {
  const { model, samples } = JSON.parse(readFileSync('wires.json', 'utf8'))[name];
  const parse = async (text) => {
    const type = /^[[{]/.test(text) ? 'application/json' : 'text/event-stream';
    const fetch = async () => new Response(text, { headers: { 'content-type': type } });
    const messages = [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }];
    const { usage } = await works.callModel(
      resolveModel(model, { apiKey: 'key', fetch }),
      { messages },
      { retries: 0 },
    );
    // A budget adds these up.
    assert.ok(
      Object.values(usage).every((count = 0) => Number.isFinite(count) && count >= 0),
      JSON.stringify(usage),
    );
  };
  return { samples, parse };
};

async function skillIn(file, text) {
  saved(file, text);
  const [directory] = file.split('/');
  const { skills, problems } = await works.loadSkills([directory]);
  // A fault of the parser's own would be reported as this.
  assert.deepEqual(
    problems.filter(({ code }) => code === 'unreadable'),
    [],
  );
  await works.validateSkills([directory]);
  return skills[0];
}

const skillFile = (file, sample) => () => ({
  samples: [sample],
  async parse(text) {
    const skill = await skillIn(file, text);
    if (skill) works.applySkill(skill, 'prod 3');
  },
});

export const TARGETS = {
  chat: wire('chat'),
  responses: wire('responses'),
  anthropic: wire('anthropic'),
  gemini: wire('gemini'),
  reply: () => ({
    samples: [...valid.JSON_REPLIES, '{"a":12345678901234567890,"b":"\\ud83d"}', '"{\\"a\\":1}"'],
    async parse(text) {
      const calls = [text.slice(0, 9), 'pay'].map((name) => ({ name, args: text, id: text.slice(-9) }));
      const model = scriptedModel([{ text, calls }, ...Array(4).fill('Done.')]);
      const run = works.createAgent({ model, tools: [pay], use: [works.defaultGuard()] }).run('Go.');
      await assert.doesNotReject(run);
    },
  }),
  enforcement: () => ({
    samples: ["Sure. I'll now check the weather, and let me look. I have sent it."],
    parse: (text) =>
      works
        .createAgent({ model: scriptedModel(() => `.${text}`), tools: [pay], use: [works.toolEnforcement()] })
        .run('Go.'),
  }),
  async log() {
    const script = ({ messages }) => (messages.at(-1).role === 'user' ? { calls: [{ name: 'pay' }] } : 'Done.');
    const use = () => [works.defaultGuard(), works.budget({ tokens: 1e9, per: 'session' }), works.pruning()];
    const agent = () =>
      works.createAgent({ model: scriptedModel(script), tools: [pay], use: use(), store: works.fileStore('log') });
    await agent().run('Pay.', { session: 's' });
    const file = `log/${readdirSync('log').find((name) => name.endsWith('.ndjson'))}`;
    return {
      samples: [readFileSync(file, 'utf8')],
      async parse(text) {
        saved(file, text);
        await works.listSessions(works.fileStore('log'));
        await agent()
          .run('Again.', { session: 's' })
          .catch((error) =>
            assert.match(error.code, /^(newer_format|store|budget)$/, error.cause?.stack ?? error.message),
          );
      },
    };
  },
  'skill-md': skillFile('md/trip/SKILL.md', valid.SKILL_MD),
  'skill-yaml': skillFile('yaml/release.yaml', valid.SKILL_YAML),
  async arguments() {
    const skills = [await skillIn('a/trip/SKILL.md', valid.SKILL_MD), await skillIn('b/r.yaml', valid.SKILL_YAML)];
    return {
      samples: [`/trip "New York" 'a b' $to`, '/release prod replicas=3 tags=["a","b"]'],
      parse(text) {
        const { skill, args } = works.resolveSkill(skills, text);
        if (skill) works.applySkill(skill, args);
      },
    };
  },
  'mcp-config': () => ({
    samples: [valid.MCP_CONFIG],
    async parse(text) {
      const { problems } = await works.readMcpConfig(saved('./mcp.json', text), { env: {} });
      assert.doesNotMatch(Object.values(problems).join(), /Cannot read prop|is not a function|is not iterable/);
    },
  }),
  memory: () => ({
    samples: ['P key "a \\"b\\" c" 60', "G 'a key' META", 'L pre META'],
    parse: (text) => works.runMemoryCommand(new works.KeyValueStore(), text),
  }),
  calculator: () => ({
    samples: ['2 * (3 + 4.5e2) ^ 2 - sqrt(16) / 3!', 'mean([1, 2, 3]) + sin(pi / 2) % 7'],
    parse: (text) => works.calculate(text),
  }),
  bash() {
    const shell = works.createShell({ deny: ['rm'] });
    return { samples: valid.BASH, parse: (text) => shell.refusal(text) };
  },
  sql: () => ({
    samples: valid.SQL,
    parse(text) {
      calledNames(statementsOf(text, [], 'postgres', true)[0].tokens);
      statementsOf(text, [], 'sqlite', true).forEach(checkSqlite);
    },
  }),
  html: () => ({
    samples: [valid.HTML],
    parse: (text) => readPage(text, { url: 'https://example.com/', selectors: [], parseTimeoutMs: 600_000 }),
  }),
  'find-json': () => ({ samples: valid.JSON_REPLIES, parse: findJson }),
  checkpoint() {
    const key = '0123456789abcdef'.repeat(2);
    const line = `${JSON.stringify({ focus: 1, key, rawResponse: '{"a":1}', usage: { input: 1, output: 1 } })}\n`;
    return {
      samples: [line, line + line],
      async parse(text) {
        const checkpoint = await openAnswers(saved('./checkpoint.ndjson', text), 'question');
        checkpoint.find(key);
        checkpoint.close();
      },
    };
  },
  references: () => ({ samples: valid.TOOL_OUTPUT, parse: referencesIn }),
  addresses: () => ({
    samples: ['10.0.0.0/8', '::ffff:10.1.2.3/120', 'fd00::1%eth0', '10.0.0.1:80, [fd00::1]:443'],
    parse(text) {
      works.isPublicAddress(text);
      clientAddress('10.0.0.1', text, [parseRange('10.0.0.0/8')]);
      parseRange(text);
    },
  }),
};
