import { expect, test } from 'vitest';
import { call, faulty, hubOf } from '../../test/setup.js';

test('nulls for absent fields and blocks of a new kind do not lose a result', async () => {
  const hub = hubOf({ s: faulty().config });
  const raw = (result) => call(hub, 'mcp__s__raw', { result });
  const content = [{ type: 'text', text: 'done', annotations: null }];
  expect(await raw({ content, isError: null, structuredContent: null })).toEqual({ status: 'ok', text: 'done' });
  expect(await raw({ content: null, structuredContent: { a: null } })).toEqual({ status: 'ok', text: '{"a":null}' });
  expect(await raw({ content: [{ type: 'video', id: 1 }] })).toEqual({ status: 'ok', text: '{"type":"video","id":1}' });
});
