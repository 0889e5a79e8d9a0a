import { callsOf, type Entry, type EntryOf, isRecord, type Part, type ReplyPart, serialize } from '@x/agent-base';
import { priceOf } from '@x/guard';
import { type AgentLog, ROOT } from './agents.js';

/** One row of the timeline. */
export interface Step {
  readonly kind: 'input' | 'model' | 'tool' | 'approval' | 'question' | 'edit' | 'run';
  readonly path: string;
  readonly title: string;
  start: number;
  end: number;
  status?: string;
  isProblem?: boolean;
  /** What was said, for the transcript. */
  content?: readonly (Part | ReplyPart)[];
  /** Labelled texts, shown when the row is opened. The first is its preview. */
  readonly fields: [label: string, value: string | readonly Part[]][];
  readonly request?: EntryOf<'request'>;
  /** In US dollars. A request has none if its model has no known price. */
  cost?: number;
}

/** What the agents did, in order of time. Each request and question is there once, though parents log them too. */
export async function readSteps(agents: readonly [AgentLog, ...AgentLog[]]): Promise<Step[]> {
  const asked = new Set(
    agents.flatMap(({ session }) => session.entries.flatMap((one) => (one.type === 'question' ? one.question.id : []))),
  );
  const own = agents.flatMap((agent, index) => stepsOf(agent, asked, index > 0));
  const steps = [...own, ...unlogged(agents[0], own)].sort((a, b) => a.start - b.start);
  for (const step of steps) {
    const { request } = step;
    if (request) step.cost = request.error ? 0 : (request.meta?.usd ?? (await priceOf(request.model, request.usage)));
  }
  return steps;
}

/** Requests of children whose own logs are gone, or never existed. */
function unlogged({ session, path }: AgentLog, known: readonly Step[]): Step[] {
  const keyOf = ({ path, model, usage, error }: EntryOf<'request'>): string =>
    JSON.stringify([path, model, usage.input, usage.output, error]);
  const counts = new Map<string, number>();
  const add = (request: EntryOf<'request'>, change: number): number => {
    const count = (counts.get(keyOf(request)) ?? 0) + change;
    counts.set(keyOf(request), count);
    return count;
  };
  for (const { request } of known) if (request?.path) add(request, 1);
  return session.entries.flatMap((entry) =>
    entry.type === 'request' && (entry.path ?? ROOT) !== path && add(entry, -1) < 0 ? requestStep(entry) : [],
  );
}

function requestStep(request: EntryOf<'request'>): Step {
  const { path = ROOT, model, purpose, error, at, ms } = request;
  const title = purpose === 'step' ? model : `${model} (${purpose})`;
  return {
    kind: 'model',
    path,
    title,
    start: at - ms,
    end: at,
    status: error,
    isProblem: !!error,
    fields: [],
    request,
  };
}

function stepsOf({ session: { entries }, path }: AgentLog, asked: ReadonlySet<string>, isChild: boolean): Step[] {
  const steps: Step[] = [];
  const calls = new Map<string, Step>();
  const questions = new Map<string, Step>();
  const callOfQuestion = new Map<Step, string | undefined>();
  let unanswered: Step | undefined;
  const first = isChild ? firstOwnEntry(entries) : 0;
  /** The clock never goes back within a log, so that sorting keeps its order. */
  let latest = 0;

  function add(kind: Step['kind'], title: string, { at }: Entry, rest: Partial<Step> = {}): Step {
    latest = Math.max(latest, at);
    const step = { kind, path, title, start: latest, end: latest, fields: [], ...rest };
    steps.push(step);
    return step;
  }

  function addRequest(entry: EntryOf<'request'>): void {
    // A request is logged with the next commit, so the tries of one step all bear the time at which the last ended.
    shiftBack(steps, entry.at, entry.ms, latest);
    const step = requestStep(entry);
    step.start = Math.max(step.start, latest);
    steps.push(step);
    if (entry.purpose === 'step' && !entry.error) unanswered = step;
  }

  function addReply(entry: EntryOf<'reply'>): void {
    const step = unanswered ?? add('model', entry.model ?? 'reply', entry);
    unanswered = undefined;
    step.content = entry.content;
    if (entry.finish !== 'stop' && entry.finish !== 'tool_calls') step.status = entry.finish;
    step.isProblem = entry.finish === 'length' || entry.finish === 'refusal';
    for (const call of callsOf(entry.content)) {
      calls.set(call.id, add('tool', call.name, entry, { status: 'pending', fields: [['Arguments', call.arguments]] }));
    }
  }

  function addQuestion(entry: EntryOf<'question'>): void {
    const { id, key, kind, payload, callId } = entry.question;
    // A parent asks again what its child asked, under a key that ends in the child's id.
    if (asked.has(key.slice(key.lastIndexOf(':') + 1))) return;
    const approval = kind === 'approval' && isRecord(payload) ? payload : undefined;
    const step = add(approval ? 'approval' : 'question', approval ? serialize(approval.tool) : kind, entry, {
      status: 'pending',
      fields: [approval ? ['Arguments', serialize(approval.args)] : ['Question', serialize(payload)]],
    });
    if (approval?.scope) step.fields.push(['Scope', serialize(approval.scope)]);
    questions.set(id, step);
    callOfQuestion.set(step, callId);
  }

  function endCall({ callId, status, content, at }: EntryOf<'tool-result'>): void {
    const step = calls.get(callId);
    if (!step) return;
    Object.assign(step, { status, isProblem: status !== 'ok', end: step.status === 'pending' ? step.start : at });
    step.fields.push(['Result', content]);
    for (const [question, waits] of callOfQuestion) {
      if (waits !== callId) continue;
      if (question.status === 'pending') question.status = 'dropped';
      callOfQuestion.delete(question);
    }
  }

  for (const entry of entries.slice(first)) {
    if (entry.type === 'request') {
      if ((entry.path ?? ROOT) === path) addRequest(entry);
    } else if (entry.type === 'reply') addReply(entry);
    else if (entry.type === 'question') addQuestion(entry);
    else if (entry.type === 'tool-result') endCall(entry);
    else if (entry.type === 'input') add('input', entry.source, entry, { content: entry.content });
    else if (entry.type === 'tool-start') {
      const step = calls.get(entry.callId);
      latest = Math.max(latest, entry.at);
      if (step?.status !== 'pending') continue;
      // Its row moves to where it ran, which is after its approval.
      steps.splice(steps.lastIndexOf(step), 1);
      steps.push(Object.assign(step, { status: 'started', start: latest, end: latest }));
    } else if (entry.type === 'answer') {
      const step = questions.get(entry.id);
      if (!step) continue;
      const { answer, at } = entry;
      const status = answer === null ? 'expired' : step.kind === 'approval' ? serialize(answer) : 'answered';
      Object.assign(step, { status, end: at, isProblem: answer === null || answer === 'deny' });
      if (status === 'answered') step.fields.push(['Answer', serialize(answer)]);
    } else {
      const event = eventOf(entry);
      if (event) add(entry.type === 'edit' ? 'edit' : 'run', event.title, entry, event);
    }
  }
  return steps;
}

/** Makes room for `ms` after the requests that were logged together at the time `at`. */
function shiftBack(steps: readonly Step[], at: number, ms: number, earliest: number): void {
  for (let index = steps.length - 1; steps[index]?.request?.at === at; index--) {
    const step = steps[index] as Step;
    step.start = Math.max(earliest, step.start - ms);
    step.end = Math.max(step.start, step.end - ms);
  }
}

function eventOf(entry: Entry): (Partial<Step> & Pick<Step, 'title'>) | undefined {
  switch (entry.type) {
    case 'setup':
      return {
        title: 'setup',
        fields: [
          ['Instructions', entry.instructions],
          ['Tools', entry.tools.join(', ')],
        ],
      };
    case 'edit': {
      const { reason, hide = [], rewrite = [], summary = '' } = entry.edit;
      const rewritten = rewrite.map(({ text }): Step['fields'][number] => ['Rewritten as', text]);
      const status = `hid ${hide === 'all' ? hide : hide.length}`;
      return { title: reason, status, fields: [['Summary', summary], ...rewritten] };
    }
    case 'stop': {
      const { outcome, code, message = '' } = entry;
      return { title: outcome, status: code, isProblem: code !== undefined, fields: [['Reason', message]] };
    }
    case 'queued':
      return {
        title: entry.when === 'step' ? 'steering queued' : 'follow-up queued',
        fields: [['Text', entry.content]],
      };
    case 'resume':
      return { title: 'resumed' };
    case 'damaged':
      return { title: 'an entry of the log is lost', status: 'damaged', isProblem: true };
    default:
      return undefined;
  }
}

/** A child's log may begin with a copy of its parent's conversation: before its first run, or as a run with no key or request. */
function firstOwnEntry(entries: readonly Entry[]): number {
  const [opening] = entries;
  if (opening?.type !== 'start')
    return Math.max(
      0,
      entries.findIndex(({ type }) => type === 'start'),
    );
  if (opening.parent === undefined || opening.key !== undefined) return 0;
  const end = entries.findIndex(({ type }) => type === 'stop' || type === 'request');
  return entries[end]?.type === 'stop' ? end + 1 : 0;
}
