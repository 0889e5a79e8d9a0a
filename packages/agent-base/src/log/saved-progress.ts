import type { EndedCall } from './calls.js';
import type { Progress } from './progress.js';
import type { FromRef, ToRef } from './references.js';

const MAPS = ['answered', 'answers', 'grants', 'inbox', 'notes'] as const;
const AGENDA_MAPS = ['runs', 'dropped', 'events'] as const;

/** Whether the newest run has ended and left nothing open. What `Progress` keeps of open calls is never saved. */
export function isAtRest({ status, isUnderWay, calls, pending }: Progress): boolean {
  return status !== 'new' && !isUnderWay && calls.size === 0 && pending.size === 0;
}

export function saveProgress(progress: Progress, toRef: ToRef) {
  const { status, run, usage, owesReply, text, textGoesOn, lastFinish, meta, halt, lastStop, lostCall } = progress;
  const save = ({ call, args, entry }: EndedCall) => ({ call: toRef(call), args, entry: toRef(entry) });
  return {
    fields: { status, run, usage, owesReply, text, textGoesOn, lastFinish, meta, halt, lastStop, lostCall },
    input: toRef(progress.input),
    ended: progress.ended.map(save),
    unknown: progress.unknown.map(save),
    maps: mapsOf(progress).map((map) => [...map]),
    eventKeys: [...progress.agenda.eventKeys],
  };
}

export function restoreProgress(progress: Progress, saved: ReturnType<typeof saveProgress>, fromRef: FromRef): void {
  const restore = (one: (typeof saved.ended)[number]): EndedCall => ({
    call: fromRef(one.call),
    args: one.args,
    entry: fromRef(one.entry),
  });
  Object.assign(progress, saved.fields);
  progress.input = fromRef(saved.input);
  progress.ended = saved.ended.map(restore);
  progress.unknown = saved.unknown.map(restore);
  for (const [index, map] of mapsOf(progress).entries()) {
    for (const [key, value] of saved.maps[index] ?? []) map.set(key, value);
  }
  for (const key of saved.eventKeys) progress.agenda.eventKeys.add(key);
}

function mapsOf(progress: Progress): Map<unknown, unknown>[] {
  return [...MAPS.map((name) => progress[name]), ...AGENDA_MAPS.map((name) => progress.agenda[name])];
}
