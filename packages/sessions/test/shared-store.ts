import type { SessionStore } from '@x/agent-base';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventChannel, watchDue } from '../src/index.js';
import { asking, dueIds, patiently, write } from './every-index.js';
import { type Place, storeAt } from './processes.js';
import { note } from './stores.js';

/** What two stores on one place, which share no memory, must learn of each other. */
export function testSharing(newPlace: () => Place): void {
  function pair(): SessionStore[] {
    const place = newPlace();
    return [storeAt(place), storeAt(place)];
  }

  test('a session with a live driver is not due, and its release is announced', async () => {
    const [one, other] = pair();
    const lease = await one.acquire('s');
    await one.append('s', [{ v: 2, at: 1, type: 'start' }], { at: 0, lease });
    expect([await dueIds(one), await dueIds(other)]).toEqual([[], []]);
    const heard = vi.fn();
    onTestFinished(watchDue(other, heard));
    // The first call says that the store is listening.
    await expect.poll(() => heard.mock.calls.length, patiently).toBe(1);
    await lease?.release();
    await expect.poll(() => heard.mock.calls.length, patiently).toBe(2);
    expect(await dueIds(other)).toEqual(['s']);
  });

  test('an answer is announced', async () => {
    const [one, other] = pair();
    await write(one, 's', [{ type: 'start' }, ...asking()]);
    const heard = vi.fn();
    onTestFinished(watchDue(other, heard));
    await expect.poll(() => heard.mock.calls.length, patiently).toBe(1);
    await write(one, 's', [{ type: 'answer', id: 'q', answer: 'deny' }]);
    await expect.poll(() => heard.mock.calls.length, patiently).toBe(2);
  });

  test("a watcher hears of another driver's steps", async () => {
    const [one, other] = pair();
    const lease = await one.acquire('s');
    let length = 0;
    onTestFinished(
      other.watch?.('s', async () => {
        length = (await other.read('s')).length;
      }) as () => void,
    );
    for (const at of [0, 1]) {
      await one.append('s', [note(at)], { at, lease });
      await expect.poll(() => length, patiently).toBe(at + 1);
    }
    await lease?.release();
  });

  test('live events reach the other store, and no store in another place', async () => {
    const [[one, other], [stranger]] = [pair(), pair()];
    const heard: string[] = [];
    onTestFinished(await eventChannel(other).subscribe('s', (message) => heard.push(message)));
    await eventChannel(stranger).publish('s', 'secret');
    await eventChannel(one).publish('s', 'delta');
    await expect.poll(() => heard, patiently).toEqual(['delta']);
  });

  test('asking what is due never costs a driver its turn', async () => {
    const [one, other] = pair();
    await write(one, 's', [{ type: 'start' }]);
    for (let round = 0; round < 20; round++) {
      const [, lease] = await Promise.all([dueIds(other), one.acquire('s')]);
      expect(lease).toBeDefined();
      await lease?.release();
    }
  });
}
