import { lstat } from 'node:fs/promises';
import { serialBy } from '@x/agent-base/kit';
import { withNamedLock } from '@x/node-kit';
import { type Place, type Root, unlessMissing } from './locate.js';

/** A change that has passed every check, and is yet to be made. */
export interface Plan<Result> {
  /** Where the file is afterwards, if it moves. */
  readonly destination?: Place;
  apply(): Promise<Result>;
}

/** A change in steps, so that it can be checked before approval by the same code that makes it. */
export interface Change<Result> {
  /** Finds the file or directory that would change. */
  locate(): Promise<Place>;
  /** Throws if the change cannot apply. It writes nothing. */
  plan(place: Place): Promise<Plan<Result>>;
}

const queue = serialBy<string>();

/** Runs the changes under one root one at a time, so that no move redirects a path that was just checked. */
export function queued<Result>(root: Root, work: () => Promise<Result>): Promise<Result> {
  return queue(root.boundary, work);
}

/** Plans and applies a change, while no other process that uses this package changes the same path. */
export function perform<Result>(root: Root, change: Change<Result>): Promise<Result> {
  return queued(root, async () => {
    const found = await change.locate();
    return withNamedLock(found.real, async () => {
      const plan = await change.plan({ ...found, stats: await lstat(found.real).catch(unlessMissing) });
      return plan.apply();
    });
  });
}
