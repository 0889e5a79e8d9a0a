import { AgentError } from '@x/agent-base';

/** One run of ripgrep. */
export interface RipgrepRun {
  readonly cwd: string;
  readonly args: readonly string[];
  readonly signal: AbortSignal;
  /** What ends a record of the output. Default: a line feed. */
  readonly separator?: string;
  /** What to search, where no path is given. */
  readonly input?: string;
  /** Called with each line that ripgrep wrote to its standard error, once it has ended. */
  readonly onMessage?: (message: string) => void;
}

/**
 * Yields ripgrep's output in batches of records, and ends it when the reader stops. A record has one character for
 * each byte, since ripgrep counts columns in bytes; `fromBytes` makes text of it.
 */
export async function* ripgrep({
  cwd,
  args,
  signal,
  separator = '\n',
  input,
  onMessage,
}: RipgrepRun): AsyncGenerator<string[]> {
  const [{ spawn }, { rgPath }] = await Promise.all([import('node:child_process'), import('@vscode/ripgrep')]);
  const child = spawn(rgPath, ['--no-config', '--null', '--path-separator=/', ...args], { cwd, signal });
  // Ripgrep may end before it has read everything.
  child.stdin.on('error', () => {}).end(input);
  let messages = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (messages += text));
  const ended = new Promise<number | null | Error>((resolve) => child.on('error', resolve).on('close', resolve));
  try {
    let rest = '';
    for await (const chunk of child.stdout.setEncoding('latin1')) {
      const records = (chunk as string).split(separator);
      records[0] = rest + records[0];
      rest = records.pop() ?? '';
      yield records;
    }
    const code = await ended;
    signal.throwIfAborted();
    if (code instanceof Error) throw code;
    if (code === null) throw new AgentError('file_system', 'The search was killed. Narrow it with a path or a glob.');
    // Code 2 also stands for a file that could not be read, whose message begins with its path.
    if (code === 2 && !/^rg: (?:DEBUG|\.[/:])/.test(messages)) {
      // Its advice names flags, which a caller cannot give.
      const reason = messages
        .trim()
        .replace(/\s+Consider enabling multiline.*/s, '. A match lies within one line.')
        .replace(/\s+Consider enabling.*/s, '.');
      throw new AgentError('invalid_input', `The pattern is invalid. ${reason}`);
    }
    if (onMessage) for (const message of messages.split('\n')) onMessage(message);
  } finally {
    child.kill();
  }
}

export function fromBytes(record: string): string {
  return /[\x80-\xff]/.test(record) ? Buffer.from(record, 'latin1').toString() : record;
}

/** The path in a message that a file or directory could not be read. */
export function unreadablePath(message: string): string | undefined {
  return /^rg: \.\/(.*?): .*\(os error \d+\)$/.exec(message)?.[1];
}
