/** The first `limit` characters of a text, or one fewer if they would end in half of a surrogate pair. */
export function headOf(text: string, limit: number): string {
  return text.slice(0, limit).replace(/[\ud800-\udbff]$/, '');
}

/** Keeps the head and tail of a text that is over `limit` characters, and marks the gap. */
export function cutText(text: string, limit: number, hint = ''): string {
  if (text.length <= limit) return text;
  const marker = (count: number) => `\n[… ${count} of ${text.length} characters cut${hint} …]\n`;
  const half = Math.max(0, limit - marker(text.length).length) >> 1;
  // Neither end may keep half of a surrogate pair.
  const head = headOf(text, half);
  const tail = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, '');
  return head + marker(text.length - head.length - tail.length) + tail;
}

/** A stable 60-bit fingerprint. It tells texts apart by accident only: nothing secret may rest on it. */
export function digest(...texts: string[]): string {
  const state = { a: 0x811c9dc5 | 0, b: 0x9e3779b9 | 0 };
  for (const text of texts) mix(state, text);
  // 30 bits of each: V8 prints small integers much faster.
  return `${(state.a >>> 2).toString(36)}-${(state.b >>> 2).toString(36)}`;
}

function mix(state: { a: number; b: number }, text: string): void {
  let { a, b } = state;
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul((b << 13) | (b >>> 19), 0x85ebca6b) ^ a;
  }
  state.a = a ^ text.length;
  state.b = b;
}
