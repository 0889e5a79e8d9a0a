import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { callTool, createAgent, defineTool, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { expect, test, vi } from 'vitest';
import { call, delegating, echo, linesOf, pay, scratchFile, startWriter } from '../../test/setup.js';
import { auditLog } from './audit-log.js';
import { seal } from './chain.js';

const story = (records) => records.map((record) => record.decision ?? record.status ?? record.type);

async function fiveNotes(options = {}) {
  const file = scratchFile();
  const audit = auditLog({ file, ...options });
  for (const n of [1, 2, 3, 4, 5]) await audit.note('n', `é\u2028${n}`.padEnd(n * 2000, '.'));
  const { lastHash } = await audit.verify();
  const rewrite = (lines) => writeFileSync(file, lines.map((line) => `${line}\n`).join(''));
  return { file, audit, lastHash, lines: linesOf(file), rewrite };
}

test('records a call, its approval, the decision and the result, across a restart', async () => {
  const [file, store] = [scratchFile(), memoryStore()];
  const model = scriptedModel([call('pay', { cents: 5 }), call('echo', { text: 1, token: 'hush' }), 'Done.']);
  const start = () => createAgent({ model, store, tools: [pay, echo], use: [auditLog({ file })] });
  const { approvals } = await start().run('Go', { session: 's' });
  await start().answer('s', approvals[0].id, 'allow-once');
  await start().run(undefined, { session: 's' });
  expect(story(linesOf(file).map((line) => JSON.parse(line)))).toEqual([
    'call',
    'approval',
    'allow-once',
    'ok',
    'invalid',
  ]);
  expect(readFileSync(file, 'utf8')).not.toContain('hush');

  const audit = auditLog({ file });
  expect(await audit.query({ type: 'approval' })).toMatchObject([{ id: approvals[0].id, args: { cents: 5 } }]);
  expect(story(await audit.query({ session: 's', tool: 'pay', after: 1, limit: 2 }))).toEqual([
    'approval',
    'allow-once',
  ]);
  expect(await audit.query({ until: 0 })).toEqual([]);
  expect(await audit.verify()).toMatchObject({ ok: true, records: 5 });
});

test("records a child's denial once, under its path", async () => {
  const audit = auditLog({ file: scratchFile() });
  const { model, childModel } = delegating([call('pay', { cents: 5 }), 'Refused.']);
  await createAgent({ model, tools: [pay], approve: () => 'deny', use: [audit, subAgents({ childModel })] }).run('Go');
  const records = await audit.query({ tool: 'pay' });
  expect(story(records)).toEqual(['call', 'approval', 'deny', 'denied']);
  expect(new Set(records.map(({ path }) => path))).toEqual(new Set(['root/scout']));
  expect(await audit.query({ type: 'decision' })).toHaveLength(1);
});

test('records an approval that expired', async () => {
  const audit = auditLog({ file: scratchFile() });
  const model = scriptedModel([call('pay', { cents: 5 }), 'Done.']);
  const agent = createAgent({ model, tools: [pay], use: [audit], questionTimeoutMs: 1 });
  await agent.run('Go', { session: 's' });
  await vi.waitFor(async () => expect((await agent.run(undefined, { session: 's' })).status).toBe('completed'), 50_000);
  expect(story(await audit.query())).toEqual(['call', 'approval', 'expired', 'denied']);
});

test('a call is on the disk before it runs, and does not run otherwise', async () => {
  const file = scratchFile();
  const execute = vi.fn(() => JSON.parse(linesOf(file).at(-1)).args.text);
  const attempt = (text) => callTool(defineTool({ ...echo, execute }), { text }, { use: [audit] });
  const audit = auditLog({ file });
  mkdirSync(file);
  await expect(attempt('first')).rejects.toMatchObject({ code: 'audit' });
  expect(execute).not.toHaveBeenCalled();
  rmSync(file, { recursive: true });
  expect((await attempt('second')).value).toBe('second');
  await audit.close();
});

test.each([0, 1, 2, 3])('names line %i when it is changed, rehashed, removed or repeated', async (index) => {
  const { audit, lines, rewrite } = await fiveNotes();
  const seq = index + 1;
  rewrite(lines.with(index, lines[index].replace('é', 'e')));
  expect(await audit.verify()).toMatchObject({ ok: false, problem: 'changed', seq });
  const forged = seal({ type: 'note', name: 'n', data: 0, at: 0 }, { seq: index, hash: JSON.parse(lines[index]).prev });
  rewrite(lines.with(index, forged.text));
  expect(await audit.verify()).toMatchObject({ problem: 'changed', seq });
  rewrite(lines.toSpliced(index, 1));
  expect(await audit.verify()).toMatchObject({ problem: 'removed', seq });
  rewrite(lines.toSpliced(index, 0, lines[index]));
  expect(await audit.verify()).toMatchObject({ problem: 'inserted', seq: seq + 1 });
});

test('notices a cut tail by the last hash, which stays good as the log grows', async () => {
  const { file, audit, lastHash, lines, rewrite } = await fiveNotes();
  await audit.note('later', null);
  expect(await audit.verify({ lastHash })).toMatchObject({ ok: true, records: 6 });
  rewrite(lines.slice(0, 3));
  expect(await audit.verify()).toMatchObject({ ok: true, records: 3 });
  expect(await audit.verify({ lastHash })).toMatchObject({ problem: 'cut', seq: 4 });
  rmSync(file);
  expect(await audit.verify({ lastHash })).toMatchObject({ problem: 'cut', seq: 1 });
  await expect(audit.verify()).rejects.toThrow('cannot be read');
});

test('a key is needed to check or extend its chain', async () => {
  const { file, audit } = await fiveNotes({ key: 'a long key' });
  await audit.note('env', 'AUDIT=a long key');
  expect(await audit.query({ after: 5 })).toMatchObject([{ data: 'AUDIT=[redacted]' }]);
  expect(await audit.verify()).toMatchObject({ ok: true });
  expect(await auditLog({ file }).verify()).toMatchObject({ problem: 'changed', seq: 1 });
  await expect(auditLog({ file }).note('x', 1)).rejects.toThrow('not an intact record');
  expect(() => auditLog({ file, key: undefined })).toThrow('is empty');
});

test("keeps a killed writer's half line as a record", async () => {
  const { file, audit, lastHash } = await fiveNotes();
  appendFileSync(file, '{"v":1,"seq":6,"at":1');
  expect(await audit.verify()).toMatchObject({ problem: 'torn', seq: 6 });
  await audit.note('next', 1);
  expect(await audit.query({ after: 5 })).toMatchObject([
    { type: 'torn', text: '{"v":1,"seq":6,"at":1' },
    { name: 'next' },
  ]);
  expect(await audit.verify({ lastHash })).toMatchObject({ ok: true, records: 7 });
});

test('reads and extends a log that an editor saved', async () => {
  const { file, audit, lines, lastHash } = await fiveNotes();
  writeFileSync(file, `\ufeff${lines.join('\r\n\r\n')}`);
  await audit.note('next', 1);
  expect(await audit.verify({ lastHash })).toMatchObject({ ok: true, records: 6 });
});

test('two processes build one chain', async () => {
  const file = scratchFile();
  await Promise.all(['a', 'b'].map((name) => startWriter({ audit: true, file, name, calls: 40 }).done));
  expect(await auditLog({ file }).verify()).toMatchObject({ ok: true, records: 160 });
});
