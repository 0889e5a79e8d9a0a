import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { assistant, call, result, TOOLS, user } from '../../test/providers/messages.js';
import { read, SIGNATURE, sent, WIRES } from '../../test/providers/wires.js';
import type { Message } from '../model/message.js';
import { bodyEncoder } from './body.js';
import { chatWire } from './chat/request.js';
import { historyEncoder } from './history.js';
import { modelInfo } from './table/lookup.js';
import { USUAL } from './table/quirks.js';

const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

test('any series of appends and edits gives the bytes of a fresh encoding, and leaves earlier bodies alone', () => {
  const wire = chatWire('m', modelInfo('mistral/m'));
  const step = fc.record({ cut: fc.nat(4), kind: fc.nat(3), text: fc.string({ unit: 'grapheme' }) });
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    const encode = historyEncoder(wire, 'me');
    const turns: Message[][] = [[user('first')]];
    const bodies: [Uint8Array, string][] = [];
    for (const [n, { cut, kind, text }] of steps.entries()) {
      if (cut > 2) turns.splice(Math.max(1, turns.length - cut), cut - 2);
      const exchange = [assistant('me', call(`a${n}`), call(`b${n}`)), result(`a${n}`, text), result(`b${n}`, text)];
      turns.push([[user(text)], [assistant('me', text)], exchange][kind] ?? [assistant('me')]);
      const messages = turns.flat();
      bodies.push([encode(messages), decode(historyEncoder(wire, 'me')(messages))]);
    }
    for (const [bytes, fresh] of bodies) {
      expect(decode(bytes)).toBe(fresh);
      expect(JSON.parse(`[${fresh}]`)[0]).toEqual({ role: 'user', content: 'first' });
    }
  });
  fc.assert(property, { seed, numRuns: 100 });
});

test('a replaced result is encoded again with its call', () => {
  const encode = historyEncoder(chatWire('m', USUAL), 'me');
  const start = [user('Hi'), assistant('me', call('a'), call('b')), result('a', 'one')];
  encode([...start, result('b', 'long')]);
  const items = JSON.parse(`[${decode(encode([...start, result('b', 'pruned')]))}]`);
  expect(items.map((item: { content: string }) => item.content)).toEqual(['Hi', null, 'one', 'pruned']);
});

test('tools and messages are encoded once, though a passing message ends each request', () => {
  const wire = chatWire('m', USUAL);
  const spies = [vi.spyOn(wire, 'tools'), vi.spyOn(wire, 'exchange')];
  const encode = bodyEncoder(wire, 'me', USUAL);
  const messages: Message[] = [user('Hi')];
  for (let n = 0; n < 100; n++) {
    messages.push(assistant('me', call(`c${n}`)), result(`c${n}`, 'sunny'));
    encode({ messages: [...messages, user('A reminder')], tools: TOOLS });
  }
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 100]);
});

test.each([[[]], [[user('Hi'), result('a', 'lost')]]])('refuses the history %j', async (messages) => {
  await expect(sent('compatible/m', { messages })).rejects.toMatchObject({ code: 'invalid_input' });
});

describe.each([...Object.values(WIRES), { ...WIRES.chat, model: 'mistral/m' }])(
  '$model',
  ({ model, call: calling }) => {
    test('gets its own signature back after a save and load, and no other model does', async () => {
      const { content } = await read(model, calling('{"city":"Oslo"}'));
      const id = content.find((part) => part.type === 'tool-call')?.id ?? '';
      const messages = JSON.parse(JSON.stringify([user('Hi'), assistant(model, ...content), result(id, 'sunny')]));
      expect((await sent(model, { messages })).raw).toContain(SIGNATURE);
      for (const other of [`${model}-next`, ...Object.values(WIRES).map((wire) => wire.model)]) {
        if (other !== model) expect((await sent(other, { messages })).raw).not.toMatch(/signed-by|Hm|fc_1/);
      }
    });

    test('gets legal, distinct, stable ids, each with its own result', async () => {
      const ids = ['a b', 'a\tb', `${'x'.repeat(70)}1`, `${'x'.repeat(70)}2`, 'tc0001000'];
      const results = ids.map((id, n) => result(id, `result-${n}`)).reverse();
      const messages = [user('Hi'), assistant('other', ...ids.map((id) => call(id))), ...results];
      const idsIn = (raw: string) => [...raw.matchAll(/"\w*id":"([^"]*)"/g)].map((match) => match[1]);
      const { raw } = await sent(model, { messages });
      const calls = idsIn(raw).slice(0, ids.length);
      expect(new Set(calls).size).toBe(ids.length);
      for (const id of calls) expect(id).toMatch(/^[a-z0-9]{9}$/);
      expect(idsIn(raw)).toEqual([...calls, ...calls]);
      expect(raw.match(/result-\d/g)).toEqual(ids.map((_, n) => `result-${n}`));
      expect(idsIn((await sent(model, { messages: [...messages, user('More')] })).raw)).toEqual(idsIn(raw));
    });

    test('is never sent an illegal name, an unreadable attachment or a choice among no tools', async () => {
      const csv = {
        type: 'file',
        mediaType: 'text/csv',
        name: 'a.csv',
        data: Buffer.from('på,1').toString('base64'),
      } as const;
      const tiff = { type: 'image', mediaType: 'image/tiff', data: 'dGlmZg==' } as const;
      const messages = [user(csv), assistant('other', call('a', 'multi tool.use')), result('a', tiff)];
      const { raw } = await sent(model, { messages, toolChoice: 'required' });
      expect(raw).toMatch(/på,1.*multi_tool_use.*image\/tiff\) was left out/);
      expect(raw).not.toMatch(/dGlmZg|"required"|"any"/i);
    });
  },
);
