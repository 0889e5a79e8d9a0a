import type { Runner, SessionEvent } from '../runner.js';
import { codeOf, same, until, type World } from './world.js';

const session = 's';
const [HALF, WHOLE] = ['One, two,', 'One, two, three, four.'];

/** The text that a client shows after these events. */
function shown(events: readonly Pick<SessionEvent, 'type'>[]): string {
  return (events as SessionEvent[]).reduce((text, event) => {
    if (event.type === 'attempt-discarded') return text.slice(0, text.length - event.text.length);
    return event.type === 'text-delta' ? text + event.text : text;
  }, '');
}

/** Adds to `events` from its last position on, until `isEnough`. */
async function collect(runner: Runner, events: SessionEvent[], isEnough = hasFinished): Promise<SessionEvent[]> {
  const signal = AbortSignal.timeout(30_000);
  for await (const event of runner.subscribe(session, { after: events.at(-1)?.position, signal })) {
    // Progress is not stored, so whether a subscriber gets it depends on when it came.
    if (event.type !== 'tool-progress') events.push(event);
    if (isEnough(events)) return events;
  }
  throw new Error(`The subscription ended after ${JSON.stringify(events)}`);
}

const hasFinished = (events: SessionEvent[]): boolean => events.at(-1)?.type === 'run-finished';

export const EVENT_RULES: Record<string, (world: World) => Promise<void>> = {
  async "a stream gives its own run's events, and ends with the result"(world) {
    const [client] = [await world.client(), await world.worker()];
    await client.start('hello', { session });
    const events = [];
    for await (const event of client.stream('slow', { session })) {
      if (event.type !== 'tool-progress') events.push(event);
    }
    const types = events.map(({ type }) => type).filter((type) => type !== 'text-delta');
    same(types, ['reply', 'tool-started', 'tool-finished', 'reply', 'run-finished'], 'events');
    same(shown(events), 'Heard: slow done', 'the text');
  },

  async 'leaving a stream cancels its run, and progress arrives while a tool runs'(world) {
    const [client] = [await world.client(), await world.worker()];
    world.isOpen = false;
    for await (const event of client.stream('slow', { session })) if (event.type === 'tool-progress') break;
    same(await codeOf(client.join(session)), 'cancelled', 'the error');
  },

  async 'a subscription goes on from any position, with nothing lost or repeated'(world) {
    const [client] = [await world.client(), await world.worker()];
    await client.run('slow', { session });
    const all = await collect(client, []);
    const types = ['run-started', 'input', 'reply', 'tool-started', 'tool-finished', 'text-delta', 'reply'];
    same(all.map(({ type }) => type).slice(0, -1), types, 'events');
    for (let count = 1; count < all.length; count++) {
      same(await collect(client, all.slice(0, count)), all, `events after a break at ${count}`);
    }
  },

  async 'a subscriber that comes or reconnects in the middle of a reply sees its text once'(world) {
    const [client, other] = [await world.client(), await world.client(), await world.worker()];
    world.isOpen = false;
    await client.start('speak', { session });
    await until('the model speaks', () => world.heard.length > 0);
    const events = await collect(client, [], (sofar) => shown(sofar) === HALF);
    const rest = collect(other, events);
    world.isOpen = true;
    same(shown(await rest), WHOLE, 'the text');
    same(events.filter(({ type }) => type === 'attempt-discarded').length, 0, 'discarded attempts');
  },

  async 'a subscription can begin before its session, and ends when its runner stops'(world) {
    const [client] = [await world.client(), await world.worker()];
    const events: SessionEvent[] = [];
    const reading = (async () => {
      for await (const event of client.subscribe(session)) events.push(event);
    })();
    for (const input of ['a', 'b']) await client.run(input, { session });
    await until('both runs are heard', () => shown(events) === 'Heard: aHeard: b');
    await client.stop();
    await reading;
  },
};
