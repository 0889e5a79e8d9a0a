import { abortable, abortError, sleep } from '../abort.js';
import { AgentError } from '../error.js';
import { backoffMs } from '../kit/retry.js';
import type { EntryBody } from '../log/entry.js';
import { extendsSetup } from '../log/view.js';
import { compose } from '../middleware/compose.js';
import type { StepContext } from '../middleware/contract.js';
import { callsOf, textOf } from '../model/message.js';
import { isBlank, type Reply, repairReply } from '../model/reply.js';
import { estimateTokens, textTokens } from '../model/usage.js';
import { cutText } from '../text.js';
import { isSerial } from '../tools/tool.js';
import { type Toolset, toolsetOf } from '../tools/toolset.js';
import { Broadcast } from './broadcast.js';
import { asAnswer, OUTPUT_INSTRUCTIONS } from './output.js';
import { definitionsFor } from './record-tools.js';
import type { Run } from './run.js';
import { scopeOf } from './scope.js';
import { findModel, gather, gatherFixed } from './sources.js';
import { stepRequest } from './step-request.js';
import { nudgeEntry, Transaction } from './transaction.js';

const CONTINUE =
  'The output token limit cut your reply. Continue from exactly where it stopped, without repeating anything.';
/** No tokenizer counts this far below the estimate; a server that has dropped part of the prompt does. */
const LEAST_PLAUSIBLE_SHARE = 0.4;
const MIN_TOKENS_TO_WARN = 2000;

type Step = Pick<StepContext, 'model' | 'instructions' | 'tools' | 'settings'>;

/** Asks the model once, through the middleware, and records its reply with what the middleware decided. */
export async function modelStep(run: Run): Promise<void> {
  const { writer, drain } = run;
  const transaction = new Transaction(writer);
  const broadcast = new Broadcast(run);
  drain.enter();
  try {
    for (let retry = 0; ; retry++) {
      const given = await abortable(ask(run, transaction, broadcast), run.signal);
      writer.awaitsOutcome = false;
      const reply = given && broadcast.settle(given, () => repairReply(given, given.model, run.log.view.callIds));
      if (reply?.finish === 'refusal') {
        throw new AgentError('refusal', `The model refused. ${cutText(textOf(reply.content), 1000)}`.trim());
      }
      if (reply && !(isBlank(reply) && (reply.finish !== 'pause' || reply.content.length === 0))) {
        return await run.commit(transaction, replyEntries(run, reply));
      }

      broadcast.discard(reply ? 'The reply was blank.' : 'Middleware withheld the reply.');
      if (transaction.asked.length > 0 || transaction.stopped) return await run.commit(transaction, []);
      // The empty reply makes it count as a step, so that nudging cannot go on for ever.
      if (transaction.nudged) return await run.commit(transaction, [{ type: 'reply', content: [], finish: 'stop' }]);
      // Stopped from outside the step, which so has no outcome.
      if (run.stop) return;
      if (!reply) throw new AgentError('config', 'A wrapStep hook returned nothing. Return the reply from next().');
      if (retry >= run.config.retries) throw blankError(reply, retry + 1);
      await sleep(backoffMs(retry), run.signal);
    }
  } catch (error) {
    if (run.signal.aborted) keepPartial(run, broadcast.text);
    else if (!(error instanceof AgentError && error.code === 'refusal')) broadcast.discard('The step failed.');
    throw error;
  } finally {
    writer.awaitsOutcome = false;
    transaction.abort();
    drain.leave();
  }
}

/** The user has read the text so far, and may refer to it. After any other abort, the step is made again. */
function keepPartial(run: Run, text: string): void {
  if (text.trim() === '' || abortError(run.signal).code !== 'cancelled') return;
  run.writer.queue({ type: 'partial', text: text.toWellFormed() });
}

/** Goes straight to the model if no hook or function has a say in the step. */
function ask(run: Run, transaction: Transaction, broadcast: Broadcast): Promise<Reply | undefined> {
  const { hooks, model, settings } = run.config;
  const isPlain = hooks.wrapStep.length === 0 && typeof model !== 'function' && !run.writer.hasDecisions;
  const fixed = isPlain && gatherFixed(run);
  if (!fixed) return throughMiddleware(run, transaction, broadcast);
  run.throwIfAborted();
  const { instructions, available } = fixed;
  return askModel(run, { model, instructions, tools: available.tools, settings }, available, broadcast);
}

async function throughMiddleware(run: Run, transaction: Transaction, broadcast: Broadcast): Promise<Reply | undefined> {
  const { config, log, writer } = run;
  // The first step has the model that was found when the run was opened.
  if (run.hasAskedModel && typeof config.model === 'function') await findModel(run, run.scope);
  run.hasAskedModel = true;
  const scope = scopeOf(run, transaction);
  const { instructions, available } = await gather(run, scope);
  const step: StepContext = Object.assign(scope, {
    instructions,
    tools: available.tools,
    settings: config.settings,
    answers: log.progress.answers,
    ask: transaction.ask,
  });
  // Inner middleware and the request itself must see an edit or a nudge that was made before `next`.
  const beforeNext = () => {
    run.throwIfAborted();
    writer.awaitsOutcome = false;
    transaction.nudged = false;
    if (transaction.changesView) return transaction.flush(false);
    return writer.hasDecisions ? writer.write([]) : undefined;
  };
  const core = (final: StepContext) => askModel(run, final, available, broadcast);
  return await compose(config.hooks.wrapStep, step, core, beforeNext);
}

async function askModel(run: Run, step: Step, available: Toolset, broadcast: Broadcast) {
  const { writer, config } = run;
  const { view } = run.log;
  broadcast.discard('Middleware asked the model again.');
  const narrowed = step.tools === available.tools ? available : narrow(available, step.tools);
  // Added last, so that no middleware that narrows the tools can take away the means to answer.
  const offered = config.output ? toolsetOf([...narrowed.tools, config.output.tool]) : narrowed;
  const instructions = (
    config.output ? `${step.instructions}\n\n${OUTPUT_INSTRUCTIONS}`.trim() : step.instructions
  ).toWellFormed();
  const setup = { instructions, digest: offered.digest, shown: run.ephemeral.place(view) };
  if (run.stop) return undefined;
  // A setup of format 1 defines no tools, so it is written again.
  const last = view.setup?.definitions || view.setup?.shared ? view.setup : undefined;
  if (!last || !extendsSetup(setup, last) || setup.shown.length !== last.shown.length) {
    const tokens = textTokens(instructions) + offered.tokens;
    const found = definitionsFor(run.log, offered);
    const defined = found instanceof Promise ? await found : found;
    run.throwIfAborted();
    await writer.write([{ type: 'setup', ...setup, tools: offered.names, tokens, ...defined }]);
    while (writer.hasDecisions) await writer.write([]);
    if (run.stop) return undefined;
  }
  writer.awaitsOutcome = true;
  const asked = { ...step.settings, instructions, messages: run.ephemeral.merge(view), tools: offered.specs };
  const attempt = {
    model: step.model,
    request: asked,
    purpose: 'step',
    tokens: view.tokens,
    signal: run.signal,
    path: run.parent?.path,
  };
  const given = await stepRequest(run, attempt, broadcast);
  const reply = config.output ? asAnswer(config.output, given) : given;
  broadcast.reply(reply);
  return reply;
}

/** A tool added here could not be found again by a process that resumes the run. */
function narrow(available: Toolset, tools: StepContext['tools']): Toolset {
  const added = tools.find((tool) => available.byName.get(tool.name) !== tool);
  if (!added) return toolsetOf(tools);
  throw new AgentError(
    'config',
    `wrapStep can only narrow the tools. Bring "${added.name}" in a middleware's \`tools\`.`,
  );
}

function replyEntries(run: Run, reply: Reply): EntryBody[] {
  const { content, finish, model } = reply;
  const calls = callsOf(content);
  const serial: string[] = [];
  for (const { id, name } of calls) {
    const tool = run.toolset?.byName.get(name);
    if (tool && isSerial(tool)) serial.push(id);
  }
  const tokens = trustedTokens(run, reply);
  const entry: EntryBody = {
    type: 'reply',
    content,
    finish,
    model,
    tokens,
    serial: serial.length ? serial : undefined,
  };
  return finish === 'length' && calls.length === 0 ? [entry, nudgeEntry(CONTINUE)] : [entry];
}

function trustedTokens(run: Run, { usage: { input } }: Reply): number | undefined {
  const { roughTokens } = run.log.view;
  if (input >= roughTokens * LEAST_PLAUSIBLE_SHARE) return input;
  const sent = run.changedRequest ? estimateTokens(run.changedRequest) : roughTokens;
  if (input >= sent * LEAST_PLAUSIBLE_SHARE) return input;
  if (input > 0 && sent >= MIN_TOKENS_TO_WARN && !run.hasWarnedOfTruncation) {
    run.hasWarnedOfTruncation = true;
    const found = `About ${sent} tokens were sent, but the server counted ${input}, so it may be dropping part of the prompt`;
    run.warn('prompt_truncated', `${found}. Raise its context length.`);
  }
}

function blankError({ finish }: Reply, attempts: number): AgentError {
  return finish === 'length'
    ? new AgentError(
        'truncated',
        'The model used all its output tokens before it wrote anything. Raise maxOutputTokens.',
      )
    : new AgentError('blank_reply', `The model gave ${attempts} replies in a row with no text and no tool call.`);
}
