import type { EntryBody } from '../log/entry.js';
import type { Message } from '../model/message.js';

/** The entry that puts an existing message into a new log. With `isNudge`, a user's message is no input of the user's own. */
export function entryOfMessage(message: Message, isNudge = false): EntryBody {
  switch (message.role) {
    case 'user':
      return { type: 'input', source: isNudge ? 'nudge' : 'user', content: message.content };
    case 'assistant':
      return { type: 'reply', content: message.content, finish: 'stop', model: message.model };
    case 'tool': {
      const { callId, content, isError } = message;
      return { type: 'tool-result', callId, status: isError ? 'error' : 'ok', content };
    }
  }
}
