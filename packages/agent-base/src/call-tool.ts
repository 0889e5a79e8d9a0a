import { AgentError } from './error.js';
import type { Json } from './json.js';
import { checkOptions } from './kit/checks.js';
import { APPROVAL_KEY, type Approval, type ApprovalPayload } from './log/approval.js';
import { type LoggedCall, nestedCalls } from './log/calls.js';
import type { Question } from './log/entry.js';
import { approveInProcess, recordAnswer } from './loop/answer.js';
import { configure, type RunOptions } from './loop/config.js';
import { closeRun, createRun } from './loop/open.js';
import { runCall } from './loop/tool-step.js';
import type { AgentOptions, Tool } from './middleware/contract.js';
import type { LlmProvider } from './model/provider.js';
import { repairedCall } from './model/single-call.js';
import { type ToolResult, toolResult } from './tools/result.js';

/** Options of `callTool`. */
export interface CallToolOptions<Context = unknown>
  extends Pick<AgentOptions<Context>, 'use' | 'approve'>,
    Pick<RunOptions<Context>, 'signal' | 'context' | 'onEvent'> {
  /** For a tool or middleware that makes side requests. */
  readonly model?: LlmProvider;
  /** Answers, by key, to the questions that an earlier try at this call returned. */
  readonly answers?: Readonly<Record<string, Json>>;
}

/** A call that cannot go on without answers. */
export interface WaitingCall {
  readonly status: 'waiting';
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
  /** Both kinds as they were asked, each with the `key` that its answer goes under in `answers`. */
  readonly pending: readonly Question[];
  readonly content?: undefined;
}

/**
 * In an approval's key, the call's notes follow this. Each try has a new session, and a tool notes what an approval is
 * for, such as the version of a file. JSON holds no raw line feed.
 */
const NOTES = '\n';

/** An approval's key for the host. It holds the call, so that an answer that is kept by key covers nothing else. */
function hostKey({ key, callId, payload }: Question): string {
  if (key !== APPROVAL_KEY) return key;
  const { tool, args } = payload as ApprovalPayload;
  return key + JSON.stringify([callId, tool, args]);
}

const NO_MODEL: LlmProvider = {
  id: 'none',
  generate: () => Promise.reject(new AgentError('config', 'This call needs a model. Pass `model` to callTool().')),
};

/** Calls one tool outside any loop, with validation, `wrapTool` hooks, approval and timeout. The output is not cut. */
export async function callTool<Context = unknown>(
  tool: Tool<never, Context>,
  args: unknown,
  options: CallToolOptions<Context> = {},
): Promise<ToolResult | WaitingCall> {
  checkOptions('callTool()', options, ['use', 'approve', 'signal', 'context', 'onEvent', 'model', 'answers']);
  const { use, approve, model = NO_MODEL, signal, context, onEvent, answers = {} } = options as CallToolOptions;
  const run = createRun(configure({ model, use, approve }), { signal, context, onEvent });
  const { log, writer } = run;
  try {
    run.throwIfAborted();
    run.isUnderWay = true;
    const call = repairedCall('call', tool.name, args);
    await writer.write([{ type: 'reply', content: [call], finish: 'tool_calls' }]);
    const open = log.progress.calls.get(call.id) as LoggedCall;
    const decisions = new Map<string, Json>();
    for (const [given, answer] of Object.entries(answers)) {
      const [key = given, notes] = given.startsWith(APPROVAL_KEY) ? given.split(NOTES) : [];
      open.answers.set(key, answer);
      if (key.startsWith(APPROVAL_KEY)) decisions.set(key, answer);
      if (notes)
        await writer.write(JSON.parse(notes).map(([key, value]: [string, Json]) => ({ type: 'note', key, value })));
    }
    for (;;) {
      const result = await runCall(run, open, tool as Tool);
      if (result) return result;
      run.throwIfStopped();
      for (const question of log.progress.pending.values()) {
        const key = hostKey(question);
        if (decisions.has(key)) await recordAnswer(log, question.id, decisions.get(key), async () => tool as Tool);
      }
      await approveInProcess(run);
      if (open.waitsFor.size === 0) continue;
      const effects = nestedCalls(open).filter(({ starts, repeatable }) => starts > 0 && !repeatable);
      if (effects.length > 0) return cannotWait(effects);
      const { approvals, questions, progress } = log;
      const notes = log.notes.size > 0 ? NOTES + JSON.stringify([...log.notes]) : '';
      const pending = [...progress.pending.values()].map((question) =>
        question.key.startsWith(APPROVAL_KEY) ? { ...question, key: hostKey(question) + notes } : question,
      );
      return { status: 'waiting', approvals, questions, pending };
    }
  } finally {
    await closeRun(run);
  }
}

/** The next try has no record of this one, and would make these calls again. */
function cannotWait(effects: readonly LoggedCall[]): ToolResult {
  const names = [...new Set(effects.map(({ call }) => call.name))].join(', ');
  const why = 'Outside a session it cannot wait for one without repeating that. Run this tool in an agent.';
  return toolResult(`The call stopped halfway: it ran ${names}, and then needed an answer. ${why}`, {
    status: 'error',
  });
}
