import {
  type Agent,
  defineTool,
  type Json,
  openSession,
  type RunResult,
  type Tool,
  type ToolContext,
} from '@x/agent-base';
import { z } from 'zod';

/** How an agent appears as a tool. */
export interface ServedAgentOptions
  extends Pick<Tool, 'name' | 'description' | 'annotations' | 'timeoutMs' | 'prompts'> {
  /** Gives the agent's runs the request's `context`. By default the agent finds its own. */
  readonly passContext?: boolean;
}

/** A tool that runs an agent on one message. If the run pauses, the tool asks the client and then resumes the run. */
export function agentTool(agent: Agent, { passContext, annotations, ...rest }: ServedAgentOptions): Tool {
  return defineTool({
    ...rest,
    // An agent's tools can change at any step, so only its author can say that none runs commands.
    annotations: { runsCommands: true, ...annotations },
    input: z.object({ message: z.string().min(1).describe('The task or question, with all that is needed for it.') }),
    async execute({ message }, call) {
      const session = await recordAnswers(agent, call.answers);
      const result = await agent.run(session ? undefined : message, {
        session,
        signal: call.signal,
        context: passContext ? call.context : undefined,
        onEvent: (event) => event.type === 'tool-started' && call.progress(`Calling ${event.name}`),
      });
      return result.status === 'completed' ? result.text : askAll(result, call);
    },
  });
}

/** Each key names the paused session, since the answers are all that a call keeps between rounds. */
const KEY = /^agent\/(.+)\/[^/]+$/;
const keyOf = (session: string, id: string): string => `agent/${session}/${id}`;

function askAll({ session, approvals, questions }: RunResult & { status: 'paused' }, { ask }: ToolContext): void {
  for (const { id, tool, args } of approvals) ask(keyOf(session, id), { kind: 'approval', payload: { tool, args } });
  for (const { id, kind, payload } of questions) ask(keyOf(session, id), { kind, payload });
}

/** Passes answers on to the paused session, if there is one, and gives its id. */
async function recordAnswers(agent: Agent, answers: ReadonlyMap<string, Json>): Promise<string | undefined> {
  const [session] = [...answers.keys()].flatMap((key) => KEY.exec(key)?.[1] ?? []);
  if (!session) return;
  const { approvals, questions } = await openSession(agent.store, session);
  for (const { id } of [...approvals, ...questions]) {
    const answer = answers.get(keyOf(session, id));
    if (answer !== undefined) await agent.answer(session, id, answer);
  }
  return session;
}
