import type { EntryOf, Middleware, Reducer } from '@x/agent-base';

type Change = { readonly part: 'model' | 'tools' | 'instructions' | 'messages'; readonly detail: string };
type Setup = EntryOf<'setup'>;

/** The last reply, and all since then that can break the prefix. */
interface SinceReply {
  reply?: { readonly position: number; readonly model?: string; readonly setup?: Setup };
  setup?: Setup;
  /** The first edit that reached back before the reply. */
  edit?: { readonly reason: string; readonly from: number };
}

const SINCE_REPLY: Reducer<SinceReply> = {
  name: 'cache-watch.since-reply',
  initial: () => ({}),
  apply(state, entry, position) {
    if (entry.type === 'setup') state.setup = entry;
    if (entry.type === 'reply') {
      state.reply = { position, model: entry.model, setup: state.setup };
      state.edit = undefined;
    }
    if (entry.type !== 'edit' || !state.reply) return;
    const { reason, hide = [], rewrite = [] } = entry.edit;
    const ids = hide === 'all' ? [0] : [...hide, ...rewrite.map(({ id }) => id)];
    const from = ids.reduce((a, b) => Math.min(a, b), state.reply.position);
    if (from < state.reply.position) state.edit ??= { reason, from };
  },
};

const EXCERPT = 60;
const MAX_NAMES = 10;

/** Sends a `cache-break` event when a step's request does not begin with the one before, naming the first change. */
export function cacheWatch(): Middleware {
  return {
    name: 'cache-watch',
    reducers: [SINCE_REPLY],
    async wrapStep(step, next) {
      const reply = await next();
      const change = reply && firstChange(step.session.reduce(SINCE_REPLY), reply.model);
      if (change)
        step.emit('cache-break', { ...change, input: reply.usage.input, cachedInput: reply.usage.cachedInput });
      return reply;
    },
  };
}

function firstChange({ reply, setup: now, edit }: SinceReply, model: string | undefined): Change | undefined {
  if (!reply) return undefined;
  if (model && reply.model && reply.model !== model) return { part: 'model', detail: `${reply.model} became ${model}` };

  const before = reply.setup;
  if (before && now && before.digest !== now.digest) return { part: 'tools', detail: toolChange(before, now) };
  if (before && now && before.instructions !== now.instructions)
    return { part: 'instructions', detail: textChange(before, now) };
  if (edit) return { part: 'messages', detail: `${edit.reason} changed them from log position ${edit.from} on` };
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
