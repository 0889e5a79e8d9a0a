import type { Entry, EntryOf, Middleware } from '@x/agent-base';

type Change = { readonly part: 'model' | 'tools' | 'instructions' | 'messages'; readonly detail: string };
type Setup = EntryOf<'setup'>;

const EXCERPT = 60;
const MAX_NAMES = 10;

/** Sends a `cache-break` event when a step's request does not begin with the one before, naming the first change. */
export function cacheWatch(): Middleware {
  return {
    name: 'cache-watch',
    async wrapStep(step, next) {
      const reply = await next();
      const change = reply && firstChange(step.session.entries, reply.model);
      if (change)
        step.emit('cache-break', { ...change, input: reply.usage.input, cachedInput: reply.usage.cachedInput });
      return reply;
    },
  };
}

/** The log records all that can break the prefix, so only the entries since the last reply are read. */
function firstChange(entries: readonly Entry[], model: string | undefined): Change | undefined {
  const repliedAt = entries.findLastIndex((entry) => entry.type === 'reply');
  const reply = entries[repliedAt];
  if (reply?.type !== 'reply') return undefined;
  if (model && reply.model && reply.model !== model) return { part: 'model', detail: `${reply.model} became ${model}` };

  const since = entries.slice(repliedAt + 1);
  const now = since.findLast((entry) => entry.type === 'setup');
  const before =
    now && entries.findLast((entry, at): entry is Entry & Setup => at < repliedAt && entry.type === 'setup');
  if (before && before.digest !== now.digest) return { part: 'tools', detail: toolChange(before, now) };
  if (before && before.instructions !== now.instructions)
    return { part: 'instructions', detail: textChange(before, now) };

  for (const entry of since) {
    if (entry.type !== 'edit') continue;
    const { reason, hide = [], rewrite = [] } = entry.edit;
    const ids = hide === 'all' ? [0] : [...hide, ...rewrite.map(({ id }) => id)];
    const first = ids.reduce((a, b) => Math.min(a, b), repliedAt);
    if (first < repliedAt) return { part: 'messages', detail: `${reason} changed them from log position ${first} on` };
  }
  const hasGone = before?.shown.some((mark, index) => now?.shown[index] !== mark);
  return hasGone ? { part: 'messages', detail: 'a message that was shown for one run has gone' } : undefined;
}

function toolChange({ tools: before }: Setup, { tools: now }: Setup): string {
  const missing = (verb: string, from: readonly string[], names: readonly string[]): string[] => {
    const found = names.filter((name) => !from.includes(name));
    const rest = found.length > MAX_NAMES ? ` and ${found.length - MAX_NAMES} more` : '';
    return found.length > 0 ? [`${verb} ${found.slice(0, MAX_NAMES).join(', ')}${rest}`] : [];
  };
  const changes = [...missing('added', before, now), ...missing('removed', now, before)];
  if (changes.length > 0) return changes.join('; ');
  const moved = now.find((name, index) => name !== before[index]);
  return moved ? `the order changed at ${moved}` : 'a description or a schema changed';
}

function textChange({ instructions: before }: Setup, { instructions: now }: Setup): string {
  let at = 0;
  while (before[at] === now[at]) at++;
  const excerpt = (text: string) =>
    JSON.stringify(text.slice(Math.max(0, at - EXCERPT / 3), at + EXCERPT).toWellFormed());
  return `at character ${at}, ${excerpt(before)} became ${excerpt(now)}`;
}
