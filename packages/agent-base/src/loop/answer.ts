import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import { copy, isRecord, type Json, type JsonObject } from '../json.js';
import { checkOptions } from '../kit/checks.js';
import { type ApprovalPayload, approvalOf, DECISIONS, grantKey, hasExpired, isApproval } from '../log/approval.js';
import type { EntryBody, EntryOf, Question } from '../log/entry.js';
import type { Log } from '../log/log.js';
import { sameJson } from '../log/same-json.js';
import type { Tool } from '../middleware/contract.js';
import { validateArguments } from '../tools/arguments.js';
import { shownArgs } from './call-args.js';
import type { Run } from './run.js';
import { availableToolset } from './sources.js';

type AnswerEntry = Extract<EntryBody, { type: 'answer' }>;
type FindTool = (name: string) => Promise<Tool | undefined>;

const FIELDS = ['decision', 'by', 'reason', 'args'];
const MAX_TEXT = 10_000;

/** Claims a question for one answer. The same answer again changes nothing, and a different one is rejected. */
export async function recordAnswer(log: Log, id: string, answer: unknown, findTool: FindTool): Promise<void> {
  const entry = await answerEntry(log, id, answer, findTool);
  await log.commit(() => claim(log, entry), { durable: true });
}

async function answerEntry(log: Log, id: string, given: unknown, findTool: FindTool): Promise<AnswerEntry> {
  if (given === undefined) throw new AgentError('invalid_input', 'An answer must be a JSON value.');
  const question = log.progress.pending.get(id) ?? (await answeredQuestion(log, id));
  if (!question || !isApproval(question)) return { type: 'answer', id, answer: copy(given) as Json };

  const answer: Record<string, unknown> = isRecord(given) ? given : { decision: given };
  const { decision, by, reason, args } = answer;
  if (!DECISIONS.includes(decision as Json)) {
    const takes = `An approval takes ${DECISIONS.join(', ')}, alone or as the \`decision\` of an object`;
    throw new AgentError('invalid_input', `${takes}, and not ${JSON.stringify(given)}.`);
  }
  checkOptions('An answer', answer, FIELDS);
  const edited = args === undefined || decision === 'deny' ? undefined : await checkEdit(question, args, findTool);
  const said = { by: checkText('by', by), reason: checkText('reason', reason) };
  return { type: 'answer', id, answer: decision as Json, ...said, args: edited };
}

async function answeredQuestion(log: Log, id: string): Promise<Question | undefined> {
  if (!log.progress.answered.has(id)) return undefined;
  const find = () => log.slice().findLast((entry) => entry.type === 'question' && entry.question.id === id);
  if (!find()) await log.load();
  return (find() as EntryOf<'question'> | undefined)?.question;
}

function checkText(field: string, text: unknown): string | undefined {
  if (text === undefined || text === '') return undefined;
  if (typeof text === 'string' && text.length <= MAX_TEXT) return text.toWellFormed();
  throw new AgentError('invalid_input', `An answer's \`${field}\` must be text of at most ${MAX_TEXT} characters.`);
}

/** Gives edited arguments with the schema's defaults, or nothing if they are the ones that were shown. */
async function checkEdit(question: Question, given: unknown, findTool: FindTool): Promise<JsonObject | undefined> {
  const asked = question.payload as ApprovalPayload;
  const refuse = (why: string) => new AgentError('invalid_input', `The edited arguments were not recorded: ${why}`);
  if (!isRecord(given)) throw refuse('`args` must be an object.');
  const args = copy(given) as JsonObject;
  if (sameJson(asked.args, args)) return undefined;
  if (question.callId === undefined && asked.path === undefined)
    throw refuse('this approval is for no call of a tool.');
  // A tool that cannot be found from here, such as a child's own, checks them when the call is entered again.
  const tool = await findTool(asked.tool);
  if (!tool) return args;
  const checked = await validateArguments(tool, copy(args));
  if (checked.issues) throw refuse(`the schema of "${tool.name}" refuses them.\n- ${checked.issues.join('\n- ')}`);
  const full = shownArgs(checked.value);
  return sameJson(args, full, true) ? full : args;
}

function claim({ progress, id: session }: Log, entry: AnswerEntry): EntryBody[] {
  const { id } = entry;
  const question = progress.pending.get(id);
  const earlier = progress.answered.get(id)?.entry;
  if (earlier && sameJson(earlier.answer, entry.answer) && sameJson(earlier.args, entry.args)) return [];
  if (earlier?.answer === null || (question && hasExpired(question, Date.now()))) {
    throw new AgentError('unknown_question', `The question "${id}" has expired.`);
  }
  if (earlier) {
    const said = JSON.stringify(earlier.answer) + (earlier.args ? ' with other arguments' : '');
    throw new AgentError('already_answered', `The question "${id}" already has the answer ${said}.`);
  }
  if (question) return [entry];
  const found = `Session "${session}" waits for no question "${id}"`;
  throw new AgentError('unknown_question', `${found}. New input or a cancellation may have ended it.`);
}

/** Puts the pending approvals to `approve`, one at a time, since a person may be reading them. */
export async function approveInProcess(run: Run): Promise<void> {
  const { approve } = run.config;
  const { log } = run;
  if (!approve) return;
  const findTool: FindTool = async (name) => (await availableToolset(run)).byName.get(name);
  for (const question of [...log.progress.pending.values()].filter(isApproval)) {
    const approval = approvalOf(question);
    const isOpen = () => log.progress.pending.has(question.id) && !hasExpired(question, Date.now());
    if (!isOpen() || run.stop) continue;
    const grant = approval.repeats ? undefined : log.progress.grants.get(grantKey(approval.tool, approval.scope));
    const answer = grant
      ? { ...grant, decision: 'allow-once' }
      : await abortable(approve(approval, run.scope), run.signal);
    if (answer === undefined) continue;
    const entry = await answerEntry(log, question.id, answer, findTool);
    await run.writer.writeIf(() => (isOpen() ? [entry] : []));
  }
}

/** Answers each question whose event has come, and gives `null` to each that has expired. */
export function expireQuestions(run: Run): Promise<void> {
  const { pending, agenda } = run.log.progress;
  return run.writer.writeIf(() => {
    const taken = new Set<number>();
    return [...pending.values()].flatMap((question): EntryBody[] => {
      const { id } = question;
      const found = agenda.eventFor(question, taken);
      if (!found) return hasExpired(question, Date.now()) ? [{ type: 'answer', id, answer: null }] : [];
      taken.add(found.position);
      return [
        { type: 'answer', id, answer: { event: found.entry.name, data: found.entry.data }, event: found.position },
      ];
    });
  });
}
