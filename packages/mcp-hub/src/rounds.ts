import { setTimeout as sleep } from 'node:timers/promises';
import { AgentError, type McpCallResult, messageOf } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import type { Connection } from './connection.js';
import { type McpElicitationAnswer, nextRound, POLL_MS, type Round, wantsInput, withDefaults } from './elicitation.js';
import type { Call, CallResult } from './link/call.js';
import type { McpHubOptions } from './options.js';
import { waitFor } from './wait.js';

type OnElicit = NonNullable<McpHubOptions['onElicit']>;

/** Sends one round of a call. The server may have acted before it asked, so no later round fails as "nothing done". */
export function sendRound(connection: Connection, call: Call): Promise<CallResult> {
  if (!call.continuation) return connection.call(call);
  return connection.call(call).catch((thrown: AgentError) => {
    if (thrown.code === 'cancelled' || thrown.code === 'mcp_unknown_outcome') throw thrown;
    throw unfinished(
      connection,
      thrown.code === 'mcp_unavailable' ? 'The server is no longer available.' : thrown.message,
    );
  });
}

/** Takes a call through all its rounds. The SDK could too, but a retry of its call would begin again at the first. */
export async function callWithAnswers(
  connection: Connection,
  call: Call,
  onElicit: OnElicit | undefined,
): Promise<McpCallResult> {
  let result = await connection.call({ ...call, pauses: onElicit !== undefined });
  for (let number = 1; onElicit && wantsInput(result); number++) {
    const round = nextRound(connection.name, result, number);
    const { signal, clear } = deadline(Infinity, call.signal, connection.closed);
    const answering = answerAll(round, onElicit, signal);
    await waitFor(answering, signal)
      .finally(clear)
      .catch((thrown) => {
        if (!signal.aborted)
          throw unfinished(connection, `\`onElicit\` failed: ${connection.clean(messageOf(thrown))}`);
      });
    if (signal.aborted) {
      answering.catch(() => {});
      if (!call.signal?.aborted) throw unfinished(connection, 'The connection was closed.');
      throw new AgentError('cancelled', `The call was cancelled while the MCP server "${connection.name}" was asking.`);
    }
    const continuation = { inputResponses: await answering, requestState: round.requestState };
    result = await sendRound(connection, { ...call, pauses: true, continuation });
  }
  return result as McpCallResult;
}

/** One at a time, since a person may be reading them. */
async function answerAll(
  round: Round,
  onElicit: OnElicit,
  signal: AbortSignal,
): Promise<Record<string, McpElicitationAnswer> | undefined> {
  const answers: [string, McpElicitationAnswer][] = [];
  for (const [key, question] of Object.entries(round.questions)) {
    signal.throwIfAborted();
    answers.push([key, withDefaults(question, await onElicit(question, { signal }))]);
  }
  return answers.length > 0 ? Object.fromEntries(answers) : sleep(POLL_MS, undefined, { signal });
}

function unfinished({ name }: Connection, why: string): AgentError {
  return new AgentError('mcp_unknown_outcome', `The MCP server "${name}" began the call and did not finish it. ${why}`);
}
