import { lstat } from 'node:fs/promises';
import { posix, sep } from 'node:path';
import { AgentError, type Scope } from '@x/agent-base';
import type { Change, Plan } from './change.js';
import { type Place, unlessMissing } from './locate.js';
import { ABSENT, versionOf } from './version.js';

/** What tracking needs of a tool call. Versions are kept in the session's notes, which every process sees. */
export type Call = Pick<Scope, 'session' | 'note'> & { readonly callId: string };

/** A version, and when it was noted. */
type Noted = readonly [version: string, at: number];

const PREFIX = 'fs.1.';
/** By real path: the version that the model last read or wrote. */
const READ = `${PREFIX}read:`;
/** By call: what the call was about when its approval was asked for. */
const SHOWN = `${PREFIX}shown:`;
const MAX_NOTES = 1000;

/** Notes the version of a file that the model has seen. */
export function noteRead(call: Call, { real }: Pick<Place, 'real'>, version: string): void {
  remember(call, READ + real, version);
}

/** Refuses a change that cannot apply or whose file has changed, and notes what an approval would be for. */
export async function checkChange(change: Change<unknown>, call: Call, onlyAdds: boolean): Promise<void> {
  const { subject } = await verifiedPlan(change, await change.locate(), call, onlyAdds);
  remember(call, SHOWN + call.callId, subject);
}

/** The same change, but verified once more under the lock, and noted as seen by the model. */
export function tracked<Result>(change: Change<Result>, call: Call, onlyAdds: boolean): Change<Result> {
  return {
    locate: change.locate,
    async plan(place) {
      const { plan, version } = await verifiedPlan(change, place, call, onlyAdds);
      return {
        async apply() {
          const result = await plan.apply();
          if (recall(call, SHOWN + call.callId)) call.note(SHOWN + call.callId, undefined);
          // An append must not vouch for lines that the model has not seen.
          const isKnown = !onlyAdds || version === ABSENT || version === recall(call, READ + place.real);
          if (isKnown) await noteOutcome(call, place, plan.destination);
          return result;
        },
      };
    },
  };
}

async function verifiedPlan<Result>(
  change: Change<Result>,
  place: Place,
  call: Call,
  onlyAdds: boolean,
): Promise<{ plan: Plan<Result>; version: string; subject: string }> {
  const needsVersion = !onlyAdds || !place.stats || recall(call, READ + place.real) !== undefined;
  const version = needsVersion ? await versionOf(place) : '';
  if (!onlyAdds) await refuseStale(call, place, version);
  const plan = await change.plan(place);
  // The paths are part of it, since a link may lead elsewhere by now. An append loses nothing, whatever the file holds.
  const subject = [onlyAdds ? '' : version, place.path, plan.destination?.path].join(' ');
  const shown = recall(call, SHOWN + call.callId);
  if (shown === undefined || shown === subject) return { plan, version, subject };

  call.note(SHOWN + call.callId, undefined);
  // After `allow-always`, a blind retry would be shown to nobody.
  if (place.stats?.isFile() && !onlyAdds) noteRead(call, place, shown.slice(0, shown.indexOf(' ')));
  throw changed(place.path, 'after this call was put up for approval');
}

/** Refuses if the file, or one in the directory, differs from what the model last saw. One that is gone cannot be lost. */
async function refuseStale(call: Call, place: Place, version: string): Promise<void> {
  for (const [rest, seen] of readAt(call, place)) {
    const file = rest === '' ? place : await placeAt(place.real + rest, posix.join(place.path, ...rest.split(sep)));
    if (!file.stats?.isFile() || seen === (rest === '' ? version : await versionOf(file))) continue;
    throw changed(file.path, 'since you last read it');
  }
}

async function noteOutcome(call: Call, place: Place, destination: Place | undefined): Promise<void> {
  const now = await placeAt(place.real, place.path);
  if (now.stats) return noteRead(call, now, await versionOf(now));
  const moved = readAt(call, place);
  for (const [rest] of moved) call.note(READ + place.real + rest, undefined);
  if (!destination) return;
  for (const [rest] of readAt(call, { ...destination, stats: place.stats }))
    call.note(READ + destination.real + rest, undefined);
  for (const [rest, seen] of moved) call.note(READ + destination.real + rest, [seen, Date.now()]);
}

/** The versions that were read at a place or below it, by the rest of their paths. */
function readAt(call: Call, { real, stats }: Place): [rest: string, version: string][] {
  const key = READ + real;
  const below = stats?.isDirectory()
    ? [...call.session.notes.keys()].filter((other) => other.startsWith(key + sep))
    : [];
  return [key, ...below].flatMap((found) => {
    const version = recall(call, found);
    return version === undefined ? [] : [[found.slice(key.length), version]];
  });
}

async function placeAt(real: string, path: string): Promise<Place> {
  return { real, path, stats: await lstat(real).catch(unlessMissing) };
}

function recall({ session }: Call, key: string): string | undefined {
  return (session.notes.get(key) as Noted | undefined)?.[0];
}

function remember(call: Call, key: string, version: string): void {
  if (recall(call, key) === version) return;
  const { notes } = call.session;
  if (notes.size >= MAX_NOTES && !notes.has(key)) {
    const own = [...notes].filter(([other]) => other.startsWith(PREFIX)) as unknown as [string, Noted][];
    own.sort(([, a], [, b]) => b[1] - a[1]);
    for (const [oldest] of own.slice(MAX_NOTES - 1)) call.note(oldest, undefined);
  }
  call.note(key, [version, Date.now()] satisfies Noted);
}

function changed(path: string, when: string): AgentError {
  return new AgentError(
    'changed',
    `"${path}" has changed ${when}, so it was left as it is. Read it again, then redo the call.`,
  );
}
