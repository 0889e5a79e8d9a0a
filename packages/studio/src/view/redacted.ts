import type { Json } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';

/** The index cuts no shorter line, so a shorter one's ellipsis is its writer's. */
const MIN_CUT_LENGTH = 100;

/** Gives a copy of a JSON value with no secrets. */
export type Redact = <T>(value: T) => T;

/** Redacts JSON both as text and as a value, since each finds secrets that the other cannot. */
export function redactedJson(text: string, redact: Redact): Json {
  return redact(tryParseJson(redact(text)) ?? tryParseJson(text) ?? text) as Json;
}

/** Redacts a title or an error from the index, which may have cut it in the middle of a secret. */
export function redactedLine(line: string, redact: Redact): string {
  const isCut = line.length >= MIN_CUT_LENGTH && line.endsWith('…');
  return isCut ? `${redact(withoutLastWord(line))}…` : redact(line);
}

/** For a text that was cut: half a secret is not recognised. */
export function withoutLastWord(text: string): string {
  let end = text.length;
  while (end > 0 && !/[\s,\u3000-\u9fff]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
