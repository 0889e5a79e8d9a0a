import { AgentError, callsOf, cutText, type Entry, headOf, isRecord, serialize, textOf } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { SharedTools } from '@x/sessions/requests';
import { type AgentLog, type Family, identityOf, withPaths } from './family.js';
import { type Redact, redactedJson, withoutLastWord } from './redacted.js';
import { type SentRequest, sentRequest } from './sent-request.js';
import type { Content, Detail, Field, Row, Timeline, Transcript } from './shapes.js';
import { argumentFields, FORK_NOTE, keyOf, type Step, scriptsOf, stretchesOf } from './step.js';
import { costOf, familySteps, groupBy, totalsOf, workingClock } from './steps.js';

const PREVIEW_LENGTH = 160;
/** A preview is redacted before it is cut, but from a head of the text, so that a long session opens quickly. */
const REDACTED_HEAD = 2000;
const MAX_TRANSCRIPT_TEXT = 50_000;
const CRASH = 'The process that ran this session has died. The run goes on when it is resumed.';
const CRASH_IN_CALL = 'The process died during this call, so the call may or may not have had its effect.';

/** Answers the page's questions about one session and its children. The server and the offline file both use it. */
export class SessionView {
  readonly #agents: Family<AgentLog>;
  readonly #redact: Redact;
  readonly #steps: Step[];
  readonly #byKey: Map<string, Step>;
  readonly #about: Pick<Timeline, 'id' | 'status' | 'owner' | 'parent' | 'forkOf'>;
  /** The position of the note that ends what a fork has copied. */
  readonly #forkedAt: number;

  constructor(family: Family, redact: Redact = (value) => value) {
    const [{ id, entries, isDriven }] = family;
    const { owner, parent } = identityOf(family[0]);
    this.#agents = withPaths(family, parent !== undefined);
    this.#redact = redact;
    this.#steps = familySteps(this.#agents);
    this.#forkedAt = entries.findLastIndex((entry) => entry.type === 'note' && entry.key === FORK_NOTE);
    const note = entries[this.#forkedAt];
    const forkOf = note?.type === 'note' && isRecord(note.value) ? String(note.value.session) : undefined;
    this.#about = { id, status: statusOf(entries, isDriven), owner, parent, forkOf };
    if (this.#about.status === 'crashed') this.#showCrash();
    this.#byKey = new Map(this.#steps.map((step) => [keyOf(step), step]));
  }

  timeline(): Timeline {
    const [{ entries, title }] = this.#agents;
    const { offsets, total } = workingClock(this.#steps);
    const own = this.#steps.filter((step) => !this.#isCopied(step));
    const agents = [...groupBy(own, ({ path }) => path)].map(([path, steps]) => ({ path, ...totalsOf(steps) }));
    const opening = this.#steps.find((step) => step.kind === 'input' && step.title === 'user');
    return {
      ...this.#about,
      ...this.#redact({ totals: totalsOf(own), agents, title: title ?? this.#preview(opening?.content ?? '') }),
      createdAt: entries[Math.max(0, this.#forkedAt)]?.at ?? 0,
      clockMs: total,
      workingMs: own.length === this.#steps.length ? total : workingClock(own).total,
      rows: this.#steps.map((step) => this.#row(step, offsets.get(step) ?? 0)),
    };
  }

  detail(key: string): Detail {
    const step = this.#find(key);
    const { start, request, content, failure, args, hid = [], rewrote = [], script } = step;
    const said = content && { label: step.kind === 'model' ? 'Reply' : 'Message', value: content };
    const requestId = { label: 'Request id', value: request?.meta?.requestId ?? '' };
    const fields: Field[] = [
      ...(said ? [this.#redact(said)] : []),
      ...(args === undefined ? [] : argumentFields(redactedJson(args, this.#redact))),
      ...this.#redact([...step.fields, requestId]),
    ];
    const related = Object.entries({
      Hid: hid,
      Rewrote: rewrote,
      'Called by': script && step.kind !== 'run' ? [script] : [],
    });
    return {
      start,
      usage: request?.usage,
      failure: this.#redact(failure),
      fields: fields.filter(({ value }) => value.length > 0),
      related: related.flatMap(([label, steps]) => (steps.length > 0 ? { label, keys: steps.map(keyOf) } : [])),
      hasRequest: request !== undefined,
      forkAt: this.#forkPoint(step),
    };
  }

  /** The last `limit` turns of one agent's conversation, with what compaction has hidden from the model. */
  transcript(limit: number, path = this.#agents[0].path): Transcript {
    const isSaid = ({ content = '' }: Step) =>
      typeof content === 'string' ? content !== '' : content.some(({ type }) => type !== 'tool-call');
    const isAside = ({ kind, isProblem }: Step) => isProblem || (kind !== 'model' && kind !== 'run');
    const steps = this.#steps.filter((step) => step.path === path && (isSaid(step) || isAside(step)));
    const turns = steps.slice(-limit).map((step) => ({
      key: keyOf(step),
      content: isSaid(step) ? shorten(this.#redact(step.content ?? '')) : undefined,
    }));
    return { earlier: steps.length - turns.length, turns };
  }

  /** What the model was sent at a step, with its last `limit` messages, and how that differs from the step before. */
  request(key: string, limit: number, sharedTools?: SharedTools): SentRequest | null {
    const { log, position } = this.#find(key);
    const stepAt = (at: number) => this.#steps.find((step) => step.log === log && step.position === at && step.request);
    const keyAt = (at: number) => (stepAt(at) ? `${log}-${at}` : undefined);
    return sentRequest(this.#agents[log]?.entries ?? [], position, { limit, sharedTools, keyAt, redact: this.#redact });
  }

  #find(key: string): Step {
    const step = this.#byKey.get(key);
    if (!step) throw new AgentError('invalid_input', 'This session has no such step.');
    return step;
  }

  #isCopied({ log, position }: Step): boolean {
    return log === 0 && position < this.#forkedAt;
  }

  /** A fork can take back a user's message, or ask the model again. */
  #forkPoint({ log, position, path, kind, title, request }: Step): number | undefined {
    if (log > 0 || path !== this.#agents[0].path || position === 0) return undefined;
    return request?.purpose === 'step' || (kind === 'input' && title === 'user') ? position : undefined;
  }

  #showCrash(): void {
    const [{ entries, path }] = this.#agents;
    const crash = { status: 'crashed', isProblem: true };
    for (const step of this.#steps)
      if (step.status === 'running') Object.assign(step, crash, { failure: CRASH_IN_CALL });
    const end = Math.max(entries.at(-1)?.at ?? 0, this.#steps.at(-1)?.end ?? 0);
    const place = { path, log: 0, position: entries.length, start: end, end };
    this.#steps.push({ kind: 'run', title: 'process died', fields: [], failure: CRASH, ...place, ...crash });
  }

  #row(step: Step, offset: number): Row {
    const { kind, path, title, status, isProblem, failure, args, content, fields } = step;
    return {
      key: keyOf(step),
      kind,
      path,
      title: this.#redact(title),
      status: this.#redact(status),
      preview: this.#preview(failure || args || content || (fields[0]?.value ?? '')),
      isProblem: isProblem || undefined,
      isCopied: this.#isCopied(step) || undefined,
      depth: scriptsOf(step).length || undefined,
      offset,
      ms: stretchesOf(step).reduce((sum, { start, end }) => sum + end - start, 0),
      cost: costOf(step),
    };
  }

  #preview(content: Content): string {
    const text = typeof content === 'string' ? content : textOf(content) || namesIn(content);
    // The last word of a head could be the start of a secret that is not recognised without its end.
    const head = text.length > REDACTED_HEAD ? withoutLastWord(text.slice(0, REDACTED_HEAD)) : text;
    return headOf(inWords(this.#redact(head)).replace(/\s+/g, ' ').trim(), PREVIEW_LENGTH);
  }
}

/** A JSON object as `order: A-7, cents: 100`, and any other text as it is. */
function inWords(text: string): string {
  const value = text.startsWith('{') ? tryParseJson(text) : undefined;
  return isRecord(value)
    ? Object.entries(value)
        .map(([name, field]) => `${name}: ${serialize(field)}`)
        .join(', ')
    : text;
}

function namesIn(parts: Exclude<Content, string>): string {
  const calls = callsOf(parts.filter((part) => part.type === 'tool-call'));
  if (calls.length > 0) return `→ ${calls.map(({ name }) => name).join(', ')}`;
  return parts.flatMap((part) => ('mediaType' in part ? part.mediaType : [])).join(', ');
}

function shorten(content: Content): Content {
  if (typeof content === 'string') return cutText(content, MAX_TRANSCRIPT_TEXT);
  const spoken = content.filter(({ type }) => type !== 'tool-call');
  return spoken.map((part) => ('text' in part ? { ...part, text: cutText(part.text, MAX_TRANSCRIPT_TEXT) } : part));
}

function statusOf(entries: readonly Entry[], isDriven = false): string {
  const last = entries.findLast(({ type }) => ['start', 'resume', 'release', 'stop'].includes(type));
  if (!last) return 'new';
  if (last.type === 'stop') return last.outcome;
  return isDriven || last.type === 'release' ? 'running' : 'crashed';
}
