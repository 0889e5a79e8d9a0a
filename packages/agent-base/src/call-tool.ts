import { AgentError } from './error.js';
import type { Json } from './json.js';
import type { Approval } from './log/approval.js';
import type { Question } from './log/entry.js';
import type { OpenCall } from './log/progress.js';
import { approveInProcess } from './loop/answer.js';
import { type AgentOptions, configure, type RunOptions } from './loop/config.js';
import { Run } from './loop/run.js';
import { runCall } from './loop/tool-step.js';
import type { LlmProvider } from './model/provider.js';
import { repairReply } from './model/reply.js';
import { NO_USAGE } from './model/usage.js';
import type { ToolResult } from './tools/result.js';
import type { Tool } from './tools/tool.js';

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
  const { use, approve, model = NO_MODEL, signal, context, onEvent, answers = {} } = options as CallToolOptions;
  const run = new Run(configure({ model, use, approve }), { signal, context, onEvent });
  const { log } = run;
  try {
    await run.open();
    const call = { type: 'tool-call', id: 'call', name: tool.name, arguments: JSON.stringify(args) ?? '' } as const;
    const { content, finish } = repairReply({ content: [call], finish: 'tool_calls', usage: NO_USAGE }, undefined);
    await run.commit([{ type: 'reply', content, finish }]);
    const open = log.progress.calls.get(call.id) as OpenCall;
    for (const [key, answer] of Object.entries(answers)) open.answers.set(key, answer);
    for (;;) {
      const result = await runCall(run, open, tool as Tool);
      if (result) return result;
      const { halt } = log.progress;
      if (halt) throw new AgentError(halt.code, halt.message);
      await approveInProcess(run);
      if (open.waitsFor.size > 0) return { status: 'waiting', approvals: log.approvals, questions: log.questions };
    }
  } finally {
    await run.close();
  }
}
