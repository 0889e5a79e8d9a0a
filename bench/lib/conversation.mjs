/** The log of a finished conversation, in which the user and the assistant take turns. */
export function conversationLog(owner, texts, at) {
  const said = texts.map((text, turn) => ({
    ...(turn % 2 ? { type: 'reply', finish: 'stop' } : { type: 'input', source: 'user' }),
    content: [{ type: 'text', text }],
  }));
  return [{ type: 'start', owner }, ...said, { type: 'stop', outcome: 'completed' }].map((body) => ({
    v: 2,
    at,
    ...body,
  }));
}
