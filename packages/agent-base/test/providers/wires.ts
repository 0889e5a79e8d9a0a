import type { ModelRequest } from '../../src/model/provider.js';
import { type ProviderOptions, resolveModel } from '../../src/providers/index.js';
import { user } from './messages.js';
import { serve, sse } from './server.js';

export const KEY = 'sk-test-0123456789abcdef';
export const SIGNATURE = 'signed-by-the-model';

/** The same few replies in one wire's format. */
export interface Script {
  model: string;
  /** The events of a text, without its ending. */
  start(text: string): unknown[];
  say(text: string, finish?: 'stop' | 'length' | 'refusal'): unknown[];
  /** Signed reasoning, then a call of `weather`. The last two events end the reply. */
  call(json: string, finish?: 'stop' | 'length'): unknown[];
  whole(text: string): unknown;
  overloaded: unknown;
  overflow: unknown;
}

export const chunk = (delta: object, finish_reason: string | null = null) => ({ choices: [{ delta, finish_reason }] });

const chat: Script = {
  model: 'openrouter/vendor/model',
  start: (content) => [chunk({ content })],
  say: (content, finish = 'stop') => [
    chunk({ content }),
    chunk({}, finish === 'refusal' ? 'content_filter' : finish),
    '[DONE]',
  ],
  call: (json, finish = 'stop') => [
    chunk({ reasoning: 'Hm', reasoning_details: [{ type: 'reasoning.text', text: 'Hm', index: 0 }] }),
    chunk({ reasoning_details: [{ type: 'reasoning.text', signature: SIGNATURE, index: 0 }] }),
    chunk({ tool_calls: [{ index: 0, id: 'call_1', function: { name: 'weather', arguments: json } }] }),
    chunk({}, finish),
    '[DONE]',
  ],
  whole: (content) => ({ choices: [{ message: { content }, finish_reason: 'stop' }] }),
  overloaded: { error: { message: 'The server had an error.', type: 'server_error' } },
  overflow: { error: { message: "This model's maximum context length is 4096 tokens." } },
};

export const item = (output_index: number, value: object) => ({
  type: 'response.output_item.done',
  output_index,
  item: value,
});
const message = (text: string) => ({ type: 'message', id: 'msg_1', content: [{ type: 'output_text', text }] });
export const responseEnd = (finish: string) =>
  finish === 'stop'
    ? { type: 'response.completed', response: { status: 'completed' } }
    : {
        type: 'response.incomplete',
        response: { incomplete_details: { reason: finish === 'length' ? 'max_output_tokens' : 'content_filter' } },
      };

const responses: Script = {
  model: 'openai/gpt-6-luna',
  start: (delta) => [{ type: 'response.output_text.delta', delta }],
  say: (text, finish = 'stop') => [...responses.start(text), item(0, message(text)), responseEnd(finish)],
  call: (json, finish = 'stop') => [
    item(0, { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: SIGNATURE }),
    { type: 'response.function_call_arguments.delta', output_index: 1, delta: json },
    item(1, {
      type: 'function_call',
      id: 'fc_1',
      call_id: 'call_1',
      name: 'weather',
      arguments: json,
      status: finish === 'stop' ? 'completed' : 'incomplete',
    }),
    responseEnd(finish),
  ],
  whole: (text) => ({ status: 'completed', output: [message(text)] }),
  overloaded: { type: 'error', code: 'server_error', message: 'The server had an error.' },
  overflow: { error: { code: 'context_length_exceeded', message: "This model's maximum context length is 4096." } },
};

export const block = (index: number, content_block: object, ...deltas: object[]) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
];
export const messageEnd = (reason: string) => [
  { type: 'message_delta', delta: { stop_reason: { stop: 'end_turn', length: 'max_tokens' }[reason] ?? reason } },
  { type: 'message_stop' },
];

const anthropic: Script = {
  model: 'anthropic/claude-sonnet-5-5',
  start: (text) => block(0, { type: 'text', text: '' }, { type: 'text_delta', text }),
  say: (text, finish = 'stop') => [...anthropic.start(text), ...messageEnd(finish)],
  call: (json, finish = 'stop') => [
    ...block(
      0,
      { type: 'thinking', thinking: '', signature: '' },
      { type: 'thinking_delta', thinking: 'Hm' },
      { type: 'signature_delta', signature: SIGNATURE },
    ),
    ...block(
      1,
      { type: 'tool_use', id: 'call_1', name: 'weather', input: {} },
      { type: 'input_json_delta', partial_json: json },
    ),
    ...messageEnd(finish),
  ],
  whole: (text) => ({ type: 'message', content: [{ type: 'text', text }], stop_reason: 'end_turn' }),
  overloaded: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  overflow: { type: 'error', error: { message: 'prompt is too long: 5000 tokens > 4096 maximum' } },
};

export const candidate = (parts: object[], finishReason?: string) => ({
  candidates: [{ content: { parts }, finishReason }],
});

const gemini: Script = {
  model: 'gemini/gemini-3.8-flash',
  start: (text) => [candidate([{ text }])],
  say: (text, finish = 'stop') => [
    ...gemini.start(text),
    candidate([], { stop: 'STOP', length: 'MAX_TOKENS', refusal: 'SAFETY' }[finish]),
  ],
  // Gemini sends a call whole or not at all.
  call: (json, finish = 'stop') =>
    finish === 'length'
      ? [candidate([], 'MALFORMED_FUNCTION_CALL')]
      : [
          candidate([{ functionCall: { name: 'weather', args: JSON.parse(json) }, thoughtSignature: SIGNATURE }]),
          candidate([{ text: '' }]),
          candidate([], 'STOP'),
        ],
  whole: (text) => [candidate([{ text }], 'STOP')],
  overloaded: { error: { code: 503, status: 'UNAVAILABLE', message: 'The model is overloaded.' } },
  overflow: [
    { error: { message: 'The input token count (5000) exceeds the maximum number of tokens allowed (4096).' } },
  ],
};

export const WIRES = { chat, responses, anthropic, gemini };

export function scriptOf(model: string): Script {
  const preset = model.split('/')[0];
  return Object.values(WIRES).find((script) => script.model.startsWith(`${preset}/`)) ?? chat;
}

/** What the server receives when `model` is asked. */
export async function sent(model: string, request: Partial<ModelRequest> = {}, options: ProviderOptions = {}) {
  const { baseURL, requests } = await serve(sse(scriptOf(model).say('ok')));
  await resolveModel(model, { baseURL, apiKey: KEY, ...options }).generate(
    { messages: [user('Hi')], ...request },
    { onWarning() {} },
  );
  return requests[0] as (typeof requests)[number];
}

/** What `model` makes of some events. */
export async function read(model: string, events: readonly unknown[]) {
  const { baseURL } = await serve(sse(events));
  return resolveModel(model, { baseURL, apiKey: KEY }).generate({ messages: [user('Hi')] });
}
