import { messageOf } from '@x/agent-base';
import { createRedactor } from '@x/agent-base/kit';

/** Takes out of outgoing text what a client must not see. */
export interface Redactor {
  text(text: string): string;
  /** The strings of a JSON value. */
  json<T>(value: T): T;
  /** For a failure that a tool reports. It also hides secrets that are plain words. */
  report(text: string): string;
  /** For any other failure. It also removes stack frames. */
  failure(text: string): string;
  thrown(thrown: unknown): string;
}

/** V8 frames, each on a line of its own, also inside a JSON string. The greedy match takes a run of those in JSON. */
const FRAME = /(?:\r?\n|\\n)[ \t]{1,16}at [^\n"]{0,1000}(?::\d+:\d+\)?|<anonymous>\)?|\((?:native|index \d+)\))/g;

export function redactor(secrets: readonly (string | undefined)[] = []): Redactor {
  const { text, message, json } = createRedactor({ secrets });
  const failure = (value: string): string => message(value).replace(FRAME, '');
  return { text, json, report: message, failure, thrown: (thrown) => failure(messageOf(thrown)) };
}
