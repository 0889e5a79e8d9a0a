import { messageOf } from '../error.js';
import { isRecord, type Json } from '../json.js';
import type { OpenCall } from '../log/progress.js';
import type { CallContext } from '../middleware/middleware.js';
import { serialize } from '../serialize.js';
import { type ToolResult, toolResult } from '../tools/result.js';

const KEY = 'approval:';
const MAX_APPROVALS = 3;
const allows = (answer: Json | undefined): boolean => answer === 'allow-once' || answer === 'allow-always';

/** The result for a call that was asked about and not allowed. It holds even if the rule that asked has changed. */
export function denial({ answers }: OpenCall): ToolResult | undefined {
  for (const [key, answer] of answers) {
    if (!key.startsWith(KEY) || allows(answer)) continue;
    const why = answer === null ? 'Nobody approved this call in time' : 'The user denied this call';
    return toolResult(`${why}, so it did not run. Do not try it again unless asked to.`, { status: 'denied' });
  }
}

/** Decides whether a call may run, and asks if that is not for the kernel to say. */
export async function permit(call: CallContext): Promise<'run' | ToolResult | undefined> {
  const { tool, approval, session, answers } = call;
  const args = call.args as never;
  const { needsApproval = tool.annotations?.destructive } = tool;
  let scope: string | undefined;
  try {
    if (tool.check) await tool.check(args, call);
    if (approval === 'skip') return 'run';
    const asks =
      approval === 'ask' || (typeof needsApproval === 'function' ? await needsApproval(args, call) : needsApproval);
    if (!asks) return 'run';
    scope = tool.approvalScope?.(args);
  } catch (thrown) {
    return refuse(messageOf(thrown));
  }
  // What is shown is what will run, after defaults and middleware. It is in the key, so an answer covers nothing else.
  const shown = serialize(isRecord(args) ? args : { value: args });
  if (session.allows(tool.name, scope) || allows(answers.get(KEY + shown))) return 'run';
  if ([...answers.keys()].filter((key) => key.startsWith(KEY)).length >= MAX_APPROVALS) {
    return refuse(
      "its arguments changed after each approval. The tool's schema or middleware must give the same ones each time.",
    );
  }
  const payload = { tool: tool.name, args: JSON.parse(shown), scope, path: call.path };
  return call.ask(KEY + shown, { kind: 'approval', payload });
}

function refuse(why: string): ToolResult {
  return toolResult(`The call did not run: ${why}`, { status: 'error' });
}
