import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../test/world.js';
import { Terminal } from './terminal.js';

const [PASTE, CTRL_C, ESC] = ['\x16', '\x03', '\x1b'];
const [ASK, LOAD] = [Symbol('a question is put'), Symbol('the clipboard and the completions answer')];

/** Plays keys and events to a terminal with a slow clipboard, and gives the list of what the program is told. */
async function play(steps, image = 'i.png') {
  const input = Object.assign(new PassThrough(), { isTTY: true });
  const terminal = new Terminal(input, { isTTY: true, write() {} });
  onTestFinished(() => terminal.close());
  const { hold, open } = gate();
  const told = [];
  terminal.listen({
    history: [],
    entered() {},
    unasked: (text) => told.push(`message: ${text}`) > 0,
    interrupt: () => told.push('interrupt'),
    shortcut() {},
    completions: () => hold.then(() => ['/shout']),
    pasteImage: () => hold.then(() => image),
  });
  for (const step of steps) {
    if (step === ASK) terminal.read({ question: 'Allow? ' }).then((answer) => told.push(`answer: ${answer}`));
    else if (step === LOAD) open();
    else input.write(step);
    await setImmediate();
  }
  return told;
}

test.each([
  ['keys wait for a completion', ['/sh\thi\r', LOAD], ['message: /shout hi']],
  ['Enter waits for an image', [PASTE, '\r', LOAD], ['message: i.png ']],
  ['keys that wait answer no later question', [PASTE, 'y\r', ASK, LOAD], ['message: i.png y']],
  ['nor does a second line of them', [PASTE, '\r', 'y\r', ASK, LOAD], ['message: i.png ', 'message: y']],
  ['nor does an image on its way', [PASTE, ASK, LOAD, 'y\r', 'n\r'], ['message: i.png y', 'answer: n']],
  ['Ctrl-C clears a draft that waits', [PASTE, 'hi', ASK, CTRL_C, LOAD, 'y\r'], ['answer: y']],
  ['and later keys do not wait', ['/sh\t', ASK, CTRL_C, 'y\r'], ['answer: y']],
])('%s', async (_, steps, told) => {
  expect(await play(steps)).toEqual(told);
});

test('a paste that brings nothing leaves no draft', async () => {
  expect(await play([PASTE, ASK, LOAD, 'y\r'], '')).toEqual(['answer: y']);
});

test('Esc does not wait for the clipboard', async () => {
  const told = await play([PASTE, ESC]);
  await vi.waitFor(() => expect(told).toEqual(['interrupt']), 30_000);
});
