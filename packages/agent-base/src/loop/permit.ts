import { messageOf } from '../error.js';
import type { Json } from '../json.js';
import type { OpenCall } from '../log/progress.js';
import type { CallContext } from '../middleware/middleware.js';
import { serialize } from '../serialize.js';
import { type ToolResult, toolResult } from '../tools/result.js';

const KEY = 'approval:';
const allows = (answer: Json | undefined): boolean => answer === 'allow-once' || answer === 'allow-always';

/** The result for a call that was asked about and not allowed. It holds even if the rule that asked has changed. */
export function denial({ answers }: OpenCall): ToolResult | undefined {
  for (const [key, answer] of answers) {
    if (!key.startsWith(KEY) || allows(answer)) continue;
    const why = answer === null ? 'Nobody approved this call in time' : 'The user denied this call';
    return toolResult(`${why}, so it did not run. Do not try it again unless asked to.`, { status: 'denied' });
  }
}

/**
 * Decides whether a call may run, and asks if that is not for the kernel to say.
 * `modelArgs` is the model's own JSON, unless middleware has replaced the arguments.
 */
export async function permit(
  call: CallContext,
  modelArgs: string | undefined,
): Promise<'run' | ToolResult | undefined> {
  const { tool, approval, session } = call;
  const args = call.args as never;
  const { needsApproval = tool.annotations?.destructive } = tool;
  let scope: string | undefined;
  try {
    const asks = approval
      ? approval === 'ask'
      : typeof needsApproval === 'function'
        ? await needsApproval(args, call)
        : needsApproval;
    if (!asks) return 'run';
    scope = tool.approvalScope?.(args);
  } catch (thrown) {
    return toolResult(`The call did not run: ${messageOf(thrown)}`, { status: 'error' });
  }
  const shown = modelArgs ?? serialize(args);
  // The model's arguments are fixed by the call. Replacements go in the key, so that an answer covers no others.
  const key = modelArgs === undefined ? KEY + shown : KEY;
  if (session.allows(tool.name, scope) || allows(call.answers.get(key))) return 'run';
  const payload = { tool: tool.name, args: JSON.parse(shown), scope, path: call.path };
  return call.ask(key, { kind: 'approval', payload });
}
