import type { AssistantMessage, Part, ReplyPart, ToolMessage, UserMessage } from '../../src/model/message.js';
import type { ToolSpec } from '../../src/model/provider.js';

const text = (value: string) => ({ type: 'text', text: value }) as const;
const partOf = <T>(part: string | T) => (typeof part === 'string' ? text(part) : part);

export const user = (...parts: (string | Part)[]): UserMessage => ({ role: 'user', content: parts.map(partOf) });

export const assistant = (model: string, ...parts: (string | ReplyPart)[]): AssistantMessage => ({
  role: 'assistant',
  model,
  content: parts.map(partOf),
});

export const call = (id: string, name = 'weather') =>
  ({ type: 'tool-call', id, name, arguments: '{"city":"Oslo"}' }) as const;

export const result = (callId: string, ...parts: (string | Part)[]): ToolMessage => ({
  role: 'tool',
  callId,
  name: 'weather',
  content: parts.map(partOf),
});

export const IMAGE = { type: 'image', mediaType: 'image/png', data: 'aW1hZ2U=' } as const;
export const PDF = { type: 'file', mediaType: 'application/pdf', data: 'cGRm', name: 'a.pdf' } as const;

export const CITY = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
export const TOOLS: ToolSpec[] = [{ name: 'weather', description: 'Weather in a city.', parameters: CITY }];
