import assert from 'node:assert/strict';
import { scriptedModel } from '@x/agent-base/testing';
import { Focus } from '@x/focus';

const schema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] } as const;
const { result } = await new Focus(scriptedModel(['{"total":42}']), 'Find the total.').ask('Pay 42.', schema);
assert.deepEqual(result, { total: 42 });
