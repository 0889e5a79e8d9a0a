// Tools that throw or return awkward values.
import { call, say } from '../mock/replies.mjs';
import { ANSWER, answered, best, safe, show, silent, toolMessages } from './kit.mjs';

const script = [call('probe', { job: 'a' }), say(ANSWER)];

// Expected: the run goes on, the tool ran once, and the model sees `needle`. Without it, the model
// must at least learn that something went wrong (`told`); junk posing as a result fails.
const survives = (id, probe, needle, told = /error|fail|mistake|serial/i) => ({
  id,
  script,
  probe,
  judge(seen) {
    if (seen.result.text !== ANSWER) return answered(seen);
    if (seen.runs.length !== 1) return silent(`the tool ran ${seen.runs.length} times`);
    const [message] = toolMessages(seen);
    if (message?.includes(needle)) return best();
    return (told.test(message ?? '') ? safe : silent)(`model saw ${show(message)}`);
  },
});

const throws = (value) => () => {
  throw value;
};

function circular() {
  const node = { name: 'node-7' };
  node.self = node;
  return node;
}

const huge = survives('returns-20mb', () => `HEAD ${'log line 0123456789\n'.repeat(1_000_000)}`, 'HEAD', /./);

export default [
  survives('throws-error', throws(new Error('disk is full')), 'disk is full'),
  // Several database and RPC clients reject with a plain object like this one.
  survives('throws-object', throws({ code: 'E_QUOTA', message: 'quota used up' }), 'quota used up'),
  survives('returns-undefined', () => undefined, ''),
  survives('returns-bigint', () => ({ id: 9007199254740993n }), '9007199254740993'),
  survives('returns-circular', circular, 'node-7', /error|fail|serial|circular/i),
  // What `text.slice(0, n)` leaves when it cuts an emoji in two.
  survives('lone-surrogate', () => 'preview 😀'.slice(0, -1), 'preview'),
  {
    // Expected: the output is cut to fit. A clear size error is acceptable if the conversation survives.
    ...huge,
    judge: (seen) =>
      /context|too (long|large)/i.test(seen.result.message ?? '') ? safe(seen.result.message) : huge.judge(seen),
  },
];
