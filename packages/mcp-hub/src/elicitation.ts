import { setTimeout as sleep } from 'node:timers/promises';
import type { InputRequiredResult } from '@modelcontextprotocol/client';
import { AgentError, isRecord, type Json, type JsonObject, type McpCallResult, type ToolContext } from '@x/agent-base';

/** What a server asks of the user. It is also the payload of a question of the kind `elicitation`. */
export type McpElicitation = { readonly server: string; readonly message: string } & (
  | { readonly mode: 'form'; readonly requestedSchema: JsonObject }
  | { readonly mode: 'url'; readonly url: string }
);

/** The user's answer. Fields that `content` leaves out take the form's defaults. */
export type McpElicitationAnswer =
  | {
      readonly action: 'accept';
      readonly content?: { readonly [field: string]: string | number | boolean | string[] };
    }
  | { readonly action: 'decline' | 'cancel' };

/** What a call carries when it goes back to a server that asked for input. */
export interface Continuation {
  readonly inputResponses?: Record<string, McpElicitationAnswer>;
  readonly requestState?: string;
}

/** Where a call stood when it paused. It is kept in the keys of its questions, so that any process can go on. */
export type Round = {
  readonly v: 1;
  readonly number: number;
  readonly questions: Readonly<Record<string, McpElicitation>>;
  readonly requestState?: string;
};

const KEY = 'mcp-elicitation:';
const MAX_ROUNDS = 100;
/** For a server that asks nothing, and only wants to be called again. */
export const POLL_MS = 250;

export function toElicitation(server: string, params: Record<string, unknown>): McpElicitation {
  const message = String(params.message);
  if (params.mode === 'url') return { server, message, mode: 'url', url: String(params.url) };
  return { server, message, mode: 'form', requestedSchema: params.requestedSchema as JsonObject };
}

export function withDefaults(question: McpElicitation, answer: McpElicitationAnswer): McpElicitationAnswer {
  if (answer.action !== 'accept' || question.mode !== 'form') return answer;
  const defaults = Object.entries(question.requestedSchema?.properties ?? {}).flatMap(([name, field]) =>
    isRecord(field) && field.default !== undefined ? [[name, field.default]] : [],
  );
  return { action: 'accept', content: { ...Object.fromEntries(defaults), ...answer.content } };
}

/** Calls a tool, and turns what its server asks into questions of the run. Gives nothing while one is open. */
export async function callWithQuestions(
  server: string,
  context: ToolContext,
  send: (continuation?: Continuation) => Promise<McpCallResult | InputRequiredResult>,
): Promise<McpCallResult | undefined> {
  let round = lastRound(context.answers);
  for (;;) {
    const continuation = round && (await answersTo(round, context));
    if (round && !continuation) return undefined;
    const result = await send(continuation);
    if (!wantsInput(result)) return result;
    round = nextRound(server, result, (round?.number ?? 0) + 1);
  }
}

/** A note would not do: outside a run, as when the tool is served again, answers are all that a call keeps. */
function keyOf(round: Round, name: string, tries: number): string {
  return KEY + JSON.stringify([round, name, tries]);
}

function lastRound(answers: ToolContext['answers']): Round | undefined {
  const keys = [...answers.keys()].filter((key) => key.startsWith(KEY));
  const rounds = keys.map((key): Round => JSON.parse(key.slice(KEY.length))[0]);
  return rounds.sort((a, b) => a.number - b.number).at(-1);
}

export function wantsInput(result: McpCallResult | InputRequiredResult): result is InputRequiredResult {
  return 'resultType' in result && result.resultType === 'input_required';
}

export function nextRound(
  server: string,
  { inputRequests = {}, requestState }: InputRequiredResult,
  number: number,
): Round {
  if (number > MAX_ROUNDS) {
    throw new AgentError(
      'mcp_unknown_outcome',
      `The MCP server "${server}" still wanted input after ${MAX_ROUNDS} rounds.`,
    );
  }
  const questions = Object.entries(inputRequests).map(([key, request]) => {
    if (request.method === 'elicitation/create') return [key, toElicitation(server, request.params)];
    throw new AgentError('mcp_refused', `The MCP server "${server}" needs ${request.method}, which the hub lacks.`);
  });
  return { v: 1, number, questions: Object.fromEntries(questions), requestState };
}

/** Asks each question that has no usable answer yet. */
async function answersTo(round: Round, context: ToolContext): Promise<Continuation | undefined> {
  const questions = Object.entries(round.questions);
  const responses: [string, McpElicitationAnswer][] = [];
  for (const [name, question] of questions) {
    let tries = 0;
    let key = keyOf(round, name, tries);
    let problem: string | undefined;
    // An answer is claimed once, so a malformed one is asked for again under a new key.
    while (context.answers.has(key) && !toAnswer(context.answers.get(key))) {
      key = keyOf(round, name, ++tries);
      problem = "Answer with { action: 'accept', content }, { action: 'decline' } or { action: 'cancel' }.";
    }
    const answer = toAnswer(context.answers.get(key));
    if (answer) responses.push([name, withDefaults(question, answer)]);
    else context.ask(key, { kind: 'elicitation', payload: { ...question, problem } });
  }
  if (responses.length < questions.length) return undefined;
  if (questions.length > 0) return { inputResponses: Object.fromEntries(responses), requestState: round.requestState };
  await sleep(POLL_MS, undefined, { signal: context.signal });
  return { requestState: round.requestState };
}

function toAnswer(answer: Json | undefined): McpElicitationAnswer | undefined {
  // The question has expired.
  if (answer === null) return { action: 'cancel' };
  const isAnswer = isRecord(answer) && ['accept', 'decline', 'cancel'].includes(answer.action as string);
  return isAnswer ? (answer as McpElicitationAnswer) : undefined;
}
