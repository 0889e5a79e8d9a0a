// Rejects any request that skips work: missing history, wrong tool results or missing schemas.
import { isDeepStrictEqual } from 'node:util';
import { fromPrompt, SYSTEM, toolDescription, toolName } from './script.mjs';

function expect(ok, problem) {
  if (!ok) throw new Error(problem);
}

const text = (content) => (Array.isArray(content) ? content.map((part) => part.text).join('') : content);

export function readPlan({ messages }) {
  expect(['system', 'developer'].includes(messages[0].role), 'system message missing');
  expect(text(messages[0].content) === SYSTEM, 'system message altered');
  expect(messages[1]?.role === 'user', 'user message missing');
  return fromPrompt(text(messages[1].content));
}

export function checkTools({ tools }, plan) {
  expect(tools?.length === plan.tools, `expected ${plan.tools} tools, got ${tools?.length}`);
  const byName = new Map(tools.map((tool) => [tool.function.name, tool.function]));
  for (let i = 0; i < plan.tools; i++) {
    const tool = byName.get(toolName(i));
    const { query, limit, mode, tags } = tool?.parameters?.properties ?? {};
    const complete =
      tool?.description === toolDescription(i) &&
      tool.parameters?.required?.length === 4 &&
      query?.type === 'string' &&
      query.description &&
      limit?.type === 'number' &&
      mode?.enum?.length === 2 &&
      tags?.items?.type === 'string';
    expect(complete, `schema of ${toolName(i)} incomplete`);
  }
}

// `history` holds every call this run was sent so far, with the result it must have produced.
export function checkHistory({ messages }, history) {
  const length = 2 + 2 * history.length;
  expect(messages.length === length, `expected ${length} messages, got ${messages.length}`);
  history.forEach((sent, step) => {
    const { role, tool_calls: calls } = messages[2 + 2 * step];
    const reply = messages[3 + 2 * step];
    expect(role === 'assistant' && calls?.length === 1 && calls[0].id === sent.id, 'tool call missing');
    const { name, arguments: json } = calls[0].function;
    const sameArgs = json === sent.json || isDeepStrictEqual(JSON.parse(json), sent.args);
    expect(name === sent.name && sameArgs, 'tool call altered');
    expect(reply.role === 'tool' && reply.tool_call_id === sent.id, 'tool result missing');
    expect(text(reply.content) === sent.result, 'tool result wrong');
  });
}
