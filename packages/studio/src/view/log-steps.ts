import { callsOf, type Entry, type EntryOf, isRecord, serialize, type ToolCallPart } from '@x/agent-base';
import { type AgentLog, firstOwnEntry, ROOT } from './family.js';
import type { StepKind } from './shapes.js';
import { eventOf, FORK_NOTE, requestStep, type Step, scriptsOf } from './step.js';

/** What the steps of one log depend on beside it. */
export interface Surroundings {
  /** The log's index in its family. */
  readonly log: number;
  /** The ids of the questions in the whole family. */
  readonly asked: ReadonlySet<string>;
}

const withScripts = (call?: Step): Step[] => (call ? [call, ...scriptsOf(call)] : []);

/** One agent's steps, in the order of its log. */
export function stepsOf({ entries, path }: AgentLog, { log, asked }: Surroundings): Step[] {
  const steps: Step[] = [];
  const calls = new Map<string, Step>();
  const questions = new Map<string, Step>();
  const questionsOfCall = new Map<string | undefined, Step[]>();
  /** The step that shows the entry at a position. */
  const shownBy = new Map<number, Step>();
  let unanswered: Step | undefined;
  /** The script that asked last. Its run's pause and resumption stand among its calls. */
  let asking: Step | undefined;
  let isDriven = false;
  /** From a fork's note to its first run. The stop there only closes what was copied: nobody cancelled anything. */
  let isForking = false;
  let position = log > 0 ? firstOwnEntry(entries) : 0;
  /** The clock never goes back within a log, so that sorting keeps its order. */
  let latest = 0;

  function add(kind: StepKind, title: string, { at }: Entry, rest: Partial<Step> = {}): Step {
    latest = Math.max(latest, at);
    const step = { kind, path, title, log, position, start: latest, end: latest, fields: [], ...rest };
    steps.push(step);
    return step;
  }

  function addRequest(entry: EntryOf<'request'>): void {
    // A request is logged with the next commit, so the tries of one step all bear the time at which the last ended.
    for (let index = steps.length - 1; steps[index]?.request?.at === entry.at; index--) {
      const earlier = steps[index] as Step;
      earlier.start = Math.max(latest, earlier.start - entry.ms);
      earlier.end = Math.max(earlier.start, earlier.end - entry.ms);
    }
    const step = requestStep(entry, log, position);
    step.start = Math.max(step.start, latest);
    steps.push(step);
    if (entry.purpose === 'step' && !entry.error) unanswered = step;
  }

  function addCall(call: ToolCallPart, entry: Entry, rest: Partial<Step>): void {
    calls.set(call.id, add('tool', call.name, entry, { status: 'pending', args: call.arguments, ...rest }));
  }

  function addReply(entry: EntryOf<'reply'>): void {
    const step = unanswered ?? add('model', entry.model ?? 'reply', entry);
    unanswered = undefined;
    shownBy.set(position, step);
    step.content = entry.content;
    if (entry.finish !== 'stop' && entry.finish !== 'tool_calls') step.status = entry.finish;
    step.isProblem = entry.finish === 'length' || entry.finish === 'refusal';
    for (const [part, call] of callsOf(entry.content).entries()) addCall(call, entry, { part });
  }

  function startCall({ callId, args, at }: EntryOf<'tool-start'>): void {
    const step = calls.get(callId);
    latest = Math.max(latest, at);
    for (const wait of withScripts(step).flatMap(({ waits }) => waits?.at(-1) ?? [])) wait.end ??= latest;
    if (step?.status !== 'pending') return;
    if (args) step.fields.push({ label: 'Arguments that ran', value: JSON.stringify(args, null, 2) });
    // Its row moves to where it ran, which is after its approval.
    steps.splice(steps.lastIndexOf(step), 1);
    steps.push(Object.assign(step, { status: 'running', start: latest, end: latest }));
  }

  function endCall({ callId, status, content, uncut, at }: EntryOf<'tool-result'>): void {
    const step = calls.get(callId);
    if (!step) return;
    shownBy.set(position, step);
    Object.assign(step, { status, isProblem: status !== 'ok', end: step.status === 'pending' ? step.start : at });
    if (step.isProblem) step.failure = content;
    else step.fields.push({ label: 'Result', value: content });
    if (uncut) step.fields.push({ label: 'Result before it was shortened', value: uncut });
    for (const one of questionsOfCall.get(callId) ?? []) if (one.status === 'waiting') one.status = 'dropped';
    questionsOfCall.delete(callId);
  }

  function addQuestion(entry: EntryOf<'question'>): void {
    const { id, key, kind, payload, callId } = entry.question;
    for (const call of withScripts(calls.get(callId ?? ''))) {
      const last = call.waits?.at(-1);
      if (call.status !== 'running' || (last && last.end === undefined)) continue;
      call.waits ??= [];
      call.waits.push({ start: entry.at });
    }
    // A parent asks again what its child asked, under a key that ends in the child's id.
    if (asked.has(key.slice(key.lastIndexOf(':') + 1))) return;
    const shared = { status: 'waiting', script: calls.get(callId ?? '')?.script };
    const step =
      kind === 'approval' && isRecord(payload)
        ? add('approval', `approve ${serialize(payload.tool)}`, entry, {
            ...shared,
            args: serialize(payload.args),
            fields: payload.scope ? [{ label: 'Scope', value: serialize(payload.scope) }] : [],
          })
        : add('question', kind, entry, { ...shared, fields: [{ label: 'Question', value: serialize(payload) }] });
    asking = step.script;
    questions.set(id, step);
    questionsOfCall.set(callId, [...(questionsOfCall.get(callId) ?? []), step]);
  }

  function answerQuestion({ id, answer, by = '', reason = '', args, at }: EntryOf<'answer'>): void {
    const step = questions.get(id);
    if (!step) return;
    const status = answer === null ? 'expired' : step.kind === 'approval' ? serialize(answer) : 'answered';
    Object.assign(step, { status, end: at, isProblem: answer === null });
    if (status === 'answered') step.fields.push({ label: 'Answer', value: serialize(answer) });
    if (args) step.fields.push({ label: 'Edited to', value: JSON.stringify(args, null, 2) });
    step.fields.push({ label: 'Answered by', value: by }, { label: 'Reason', value: reason });
  }

  function addEdit(entry: EntryOf<'edit'>): void {
    const { reason, hide = [], rewrite = [], summary = '' } = entry.edit;
    const touched = (positions: readonly number[]) => [...new Set(positions.flatMap((at) => shownBy.get(at) ?? []))];
    const counts = [hide === 'all' ? 'hid all' : hide.length > 0 && `hid ${hide.length}`];
    add('edit', reason, entry, {
      status: [...counts, rewrite.length > 0 && `rewrote ${rewrite.length}`].filter(Boolean).join(', '),
      fields: [
        { label: 'Summary', value: summary },
        ...rewrite.map(({ text }) => ({ label: 'Rewritten as', value: text })),
      ],
      hid: hide === 'all' ? [] : touched(hide),
      rewrote: touched(rewrite.map(({ id }) => id)),
    });
  }

  const pausedIn = (): Step | undefined => (asking?.status === 'running' ? asking : undefined);

  function addResume(entry: Entry): void {
    const crash = { status: 'crashed', isProblem: true, failure: 'The process had died. Another took the run over.' };
    add('run', 'resumed', entry, isDriven ? crash : { script: pausedIn() });
  }

  for (; position < entries.length; position++) {
    const entry = entries[position] as Entry;
    if (entry.type === 'request') {
      if ((entry.path ?? ROOT) === path) addRequest(entry);
    } else if (entry.type === 'reply') addReply(entry);
    else if (entry.type === 'call') addCall(entry.call, entry, { script: calls.get(entry.parentCall) });
    else if (entry.type === 'tool-start') startCall(entry);
    else if (entry.type === 'tool-result') endCall(entry);
    else if (entry.type === 'question') addQuestion(entry);
    else if (entry.type === 'answer') answerQuestion(entry);
    else if (entry.type === 'edit') addEdit(entry);
    else if (entry.type === 'resume') addResume(entry);
    else if (entry.type !== 'stop' || !isForking) {
      const event = eventOf(entry);
      const script = entry.type === 'stop' && entry.outcome === 'paused' ? pausedIn() : undefined;
      if (event) shownBy.set(position, add('run', event.title, entry, { script, ...event }));
    }
    if (entry.type === 'start' || entry.type === 'resume') isDriven = true;
    else if (entry.type === 'stop' || entry.type === 'release') isDriven = false;
    if (entry.type === 'note' && entry.key === FORK_NOTE) isForking = true;
    else if (entry.type === 'start' || entry.type === 'resume' || entry.type === 'stop') isForking = false;
  }
  // A call that made a nested call, or asked, stays open while its run is paused.
  if (!isDriven) for (const step of calls.values()) if (step.status === 'running') step.status = 'waiting';
  return steps;
}
