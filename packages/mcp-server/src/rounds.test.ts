import { afterEach, expect, test, vi } from 'vitest';
import { APPROVE, round, start, tool } from '../test/clients.js';
import { McpServerBuilder } from './index.js';

const as = (user) => ({ authorization: `Bearer token-of-${user}` });

async function asked(...middleware) {
  const execute = vi.fn(() => 'paid');
  const tools = ['pay', 'refund'].map((name) => tool(name, execute, { needsApproval: true }));
  const builder = new McpServerBuilder().withTools(tools).use(...middleware);
  const { url } = await start(builder.withBearerToken('token-of-ada', 'ada').withBearerToken('token-of-bob', 'bob'));
  const call = { name: 'pay', arguments: { amount: 5 } };
  const { requestState, inputRequests } = (await round(url, call, as('ada'))).result;
  const inputResponses = { [Object.keys(inputRequests)[0]]: APPROVE };
  const retry = (changes = {}, user = 'ada') =>
    round(url, { ...call, requestState, inputResponses, ...changes }, as(user));
  return { execute, retry };
}

afterEach(() => vi.useRealTimers());

test('an approval covers no other arguments, tool or user', async () => {
  const { execute, retry } = await asked();
  for (const reply of [
    await retry({ arguments: { amount: 5000 } }),
    await retry({ name: 'refund' }),
    await retry({}, 'bob'),
  ]) {
    expect(reply.error.message).toContain('another request');
  }
  expect(execute).not.toHaveBeenCalled();
  expect((await retry()).result.content[0].text).toBe('paid');
});

test('an approval sent twice at once runs the tool once', async () => {
  const { execute, retry } = await asked();
  const replies = await Promise.all([retry(), retry()]);
  expect(replies.filter((reply) => reply.error)).toHaveLength(1);
  expect(execute).toHaveBeenCalledOnce();
});

test('an approval without its state, or under a name of its own choosing, is asked for again', async () => {
  const { execute, retry } = await asked();
  expect((await retry({ requestState: undefined })).result.resultType).toBe('input_required');
  expect((await retry({ inputResponses: { 'approval:': APPROVE } })).result.resultType).toBe('input_required');
  expect(execute).not.toHaveBeenCalled();
});

test('arguments that middleware changes after the question are asked about again', async () => {
  let fee = 0;
  const { execute, retry } = await asked({ wrapTool: ({ args }, next) => next({ args: { ...args, fee } }) });
  fee = 9;
  expect(JSON.stringify((await retry()).result.inputRequests)).toContain('fee\\": 9');
  expect(execute).not.toHaveBeenCalled();
});

test('a question expires', async () => {
  const { retry } = await asked();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * 60_000 });
  expect((await retry()).error.message).toContain('expired');
});
