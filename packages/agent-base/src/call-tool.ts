import { AgentError } from './error.js';
import type { Json } from './json.js';
import { checkOptions } from './kit/checks.js';
import { APPROVAL_KEY, type Approval } from './log/approval.js';
import type { LoggedCall } from './log/calls.js';
import type { Question } from './log/entry.js';
import { approveInProcess, recordAnswer } from './loop/answer.js';
import { configure, type RunOptions } from './loop/config.js';
import { closeRun, createRun } from './loop/open.js';
import { runCall } from './loop/tool-step.js';
import type { AgentOptions, Tool } from './middleware/contract.js';
import type { LlmProvider } from './model/provider.js';
import { repairedCall } from './model/single-call.js';
import type { ToolResult } from './tools/result.js';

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
    for (const [key, answer] of Object.entries(answers)) open.answers.set(key, answer);
    for (;;) {
      const result = await runCall(run, open, tool as Tool);
      if (result) return result;
      run.throwIfStopped();
      for (const { id, key } of log.progress.pending.values()) {
        if (key.startsWith(APPROVAL_KEY) && key in answers)
          await recordAnswer(log, id, answers[key], async () => tool as Tool);
      }
      await approveInProcess(run);
      if (open.waitsFor.size === 0) continue;
      const { approvals, questions, progress } = log;
      return { status: 'waiting', approvals, questions, pending: [...progress.pending.values()] };
    }
  } finally {
    await closeRun(run);
  }
}
