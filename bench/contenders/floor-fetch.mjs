// The obvious hand-written loop: global fetch, whole body serialised on every step.
import { loop, plainSchema, prepareTools, replyParser } from '../lib/floor.mjs';

export function create(config) {
  const { baseURL, apiKey, model } = config;
  const toolbox = prepareTools(config.tools, plainSchema);
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${apiKey}` };

  async function send(messages, onText) {
    const body = JSON.stringify({
      model,
      stream: true,
      stream_options: { include_usage: true },
      tools: toolbox.wire,
      messages,
    });
    const response = await fetch(`${baseURL}/chat/completions`, { method: 'POST', headers, body });
    if (!response.ok) throw new Error(await response.text());
    const parser = replyParser(onText);
    const decoder = new TextDecoder();
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      parser.push(decoder.decode(read.value, { stream: true }));
    }
    return parser.message;
  }

  return (prompt, onText) => {
    const messages = [];
    return loop(config, toolbox, prompt, messages, () => send(messages, onText));
  };
}
