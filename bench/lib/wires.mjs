// The four wires, for the mock. `toChat` puts a request in the Chat Completions shape that lib/check.mjs checks,
// and `events` streams one reply: a tool call in pieces, or else the text deltas.
import { textDelta } from './script.mjs';

const ARG_DELTA_BYTES = 16;
let replies = 0;
const newId = (prefix) => prefix + String(++replies).padStart(29, '0');

function* pieces(plan, call) {
  if (call)
    for (let at = 0; at < call.json.length; at += ARG_DELTA_BYTES) yield call.json.slice(at, at + ARG_DELTA_BYTES);
  else for (let i = 0; i < plan.deltas; i++) yield textDelta(i);
}

const named = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
const asks = (id, name, json) => ({ role: 'assistant', tool_calls: [{ id, function: { name, arguments: json } }] });
const result = (id, content) => ({ role: 'tool', tool_call_id: id, content });
const chatBody = (stream, system, messages, tools) => ({
  stream,
  messages: [{ role: 'system', content: system }, ...messages],
  tools: tools.map((tool) => ({
    function: { ...tool, parameters: tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema },
  })),
});

const chat = {
  toChat: (body) => body,
  *events(plan, call) {
    const head =
      `data: {"id":"${newId('chatcmpl-')}","object":"chat.completion.chunk",` +
      `"created":1767225600,"model":"bench-model","service_tier":"default","system_fingerprint":"fp_0123456789",`;
    const chunk = (delta, finish = null) =>
      `${head}"choices":[{"index":0,"delta":${JSON.stringify(delta)},"logprobs":null,` +
      `"finish_reason":${JSON.stringify(finish)}}],"usage":null}\n\n`;

    if (call) {
      const opening = { index: 0, id: call.id, type: 'function', function: { name: call.name, arguments: '' } };
      yield chunk({ role: 'assistant', content: null, tool_calls: [opening], refusal: null });
    } else yield chunk({ role: 'assistant', content: '', refusal: null });
    for (const piece of pieces(plan, call)) {
      yield chunk(call ? { tool_calls: [{ index: 0, function: { arguments: piece } }] } : { content: piece });
    }
    yield chunk({}, call ? 'tool_calls' : 'stop');
    yield `${head}"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":20,"total_tokens":120}}\n\n`;
    yield 'data: [DONE]\n\n';
  },
};

const responses = {
  toChat({ stream, instructions, input, tools }) {
    const messages = input.map((item) => {
      if (item.type === 'function_call') return asks(item.call_id, item.name, item.arguments);
      return item.type === 'function_call_output' ? result(item.call_id, item.output) : item;
    });
    return chatBody(stream, instructions, messages, tools);
  },
  *events(plan, call) {
    let sequence = 0;
    const event = (type, fields) => named({ type: `response.${type}`, sequence_number: sequence++, ...fields });
    const response = {
      id: newId('resp_'),
      object: 'response',
      model: 'bench-model',
      status: 'in_progress',
      output: [],
    };
    const id = newId(call ? 'fc_' : 'msg_');
    const item = (status, text) =>
      call
        ? { id, type: 'function_call', status, call_id: call.id, name: call.name, arguments: text }
        : { id, type: 'message', status, role: 'assistant', content: text ? [{ type: 'output_text', text }] : [] };
    yield event('created', { response });
    yield event('output_item.added', { output_index: 0, item: item('in_progress', '') });
    let whole = '';
    for (const delta of pieces(plan, call)) {
      whole += delta;
      yield event(call ? 'function_call_arguments.delta' : 'output_text.delta', {
        item_id: id,
        output_index: 0,
        delta,
      });
    }
    const done = item('completed', whole);
    yield event('output_item.done', { output_index: 0, item: done });
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
    yield event('completed', { response: { ...response, status: 'completed', output: [done], usage } });
  },
};

const anthropic = {
  toChat({ stream, system, messages, tools }) {
    const turns = messages.map((message) => {
      const [block] = message.content;
      if (block.type === 'tool_use') return asks(block.id, block.name, JSON.stringify(block.input));
      return block.type === 'tool_result' ? result(block.tool_use_id, block.content) : message;
    });
    return chatBody(stream, system, turns, tools);
  },
  *events(plan, call) {
    const usage = { input_tokens: 100, output_tokens: 20 };
    const message = { id: newId('msg_'), type: 'message', role: 'assistant', model: 'bench-model', content: [], usage };
    const block = call ? { type: 'tool_use', id: call.id, name: call.name, input: {} } : { type: 'text', text: '' };
    yield named({ type: 'message_start', message });
    yield named({ type: 'content_block_start', index: 0, content_block: block });
    for (const piece of pieces(plan, call)) {
      const delta = call ? { type: 'input_json_delta', partial_json: piece } : { type: 'text_delta', text: piece };
      yield named({ type: 'content_block_delta', index: 0, delta });
    }
    yield named({ type: 'content_block_stop', index: 0 });
    yield named({ type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage });
    yield named({ type: 'message_stop' });
  },
};

const gemini = {
  toChat({ systemInstruction, contents, tools }) {
    const turns = contents.map(({ role, parts }) => {
      const [{ functionCall: call, functionResponse: answer }] = parts;
      if (call) return asks(call.id, call.name, JSON.stringify(call.args));
      return answer ? result(answer.id, answer.response.output) : { role, content: parts };
    });
    return chatBody(true, systemInstruction.parts, turns, tools[0].functionDeclarations);
  },
  *events(plan, call) {
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 };
    const rest = { usageMetadata, modelVersion: 'bench-model', responseId: newId('') };
    const chunk = (part, finishReason) =>
      `data: ${JSON.stringify({ candidates: [{ content: { parts: [part], role: 'model' }, finishReason, index: 0 }], ...rest })}\r\n\r\n`;
    // This API sends a call whole.
    if (!call) for (const text of pieces(plan)) yield chunk({ text });
    yield chunk(call ? { functionCall: { id: call.id, name: call.name, args: call.args } } : { text: '' }, 'STOP');
  },
};

export const wires = {
  '/v1/chat/completions': chat,
  '/v1/responses': responses,
  '/v1/messages': anthropic,
  '/v1/models/bench-model:streamGenerateContent?alt=sse': gemini,
};
