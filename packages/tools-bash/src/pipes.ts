import { execFile } from 'node:child_process';
import { constants, mkdtempSync, openSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Pipe {
  readonly reader: Socket;
  /** The descriptor to hand to a child, and then to close. */
  readonly writer: number;
}

/** Two real pipes. What Node calls a pipe is a socket, through which Linux fails `echo > /dev/stderr`. */
export async function outputPipes(): Promise<Pipe[]> {
  const directory = mkdtempSync(join(tmpdir(), 'agent-works-'));
  try {
    const paths = ['stdout', 'stderr'].map((name) => join(directory, name));
    await promisify(execFile)('mkfifo', paths);
    return paths.map((path) => {
      const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      const writer = openSync(path, constants.O_WRONLY);
      return { reader: new Socket({ fd, readable: true, writable: false }), writer };
    });
  } finally {
    // Not `rmSync`: once Node has looked at a pipe, its module loader stops resolving links until the next look.
    for (const name of readdirSync(directory)) unlinkSync(join(directory, name));
    rmdirSync(directory);
  }
}
