import fs from 'node:fs';
import { join } from 'node:path';
import { AgentError } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { deleteAndUnlock, PRIVATE_FILE, readBytes } from '@x/node-kit';
import type { EventChannel } from '../channel.js';
import { Listeners } from '../listeners.js';
import { isHeld, takeLease } from './locks.js';
import { ifPresent, nameOf, removeIfEmpty } from './names.js';

const POLL_MS = 20;
/** A mailbox of this size is emptied once it has been read, and is not written to at twice the size. */
const FULL_BYTES = 16 * 1024 * 1024;
/** A mailbox outlasts its last subscriber by this long, since making and removing a folder is costly. */
const LINGER_MS = 5000;
/** A folder of this age whose mailbox is not locked belongs to no process that is still setting it up. */
const ABANDONED_MS = 60_000;
/** No session's name has a dot. */
const MAILBOX = '.mailbox';

interface Mailbox {
  readonly folder: string;
  close(): void;
}

/**
 * Live events between the processes of one machine. A store with subscribers keeps a folder with one locked mailbox file,
 * and an empty file for each session that it follows. Publishers append a line to each mailbox that has such a file
 * beside it. With no subscriber nothing is written.
 */
export function fileChannel(root: string): EventChannel {
  const live = join(root, '.live');
  const listeners = new Listeners<string>();
  let opening: Promise<Mailbox> | undefined;
  let mailbox: Mailbox | undefined;
  let closing: NodeJS.Timeout | undefined;

  function closeIfUnused(): void {
    closing = undefined;
    if (!listeners.isEmpty) return;
    mailbox?.close();
    [opening, mailbox] = [undefined, undefined];
  }

  function unmark(session: string): void {
    const folder = mailbox?.folder;
    if (folder) ifPresent(() => fs.unlinkSync(join(folder, nameOf(session))));
    if (listeners.isEmpty) closing = closing?.refresh() ?? setTimeout(closeIfUnused, LINGER_MS).unref();
  }

  return {
    async publish(session, message) {
      const name = nameOf(session);
      const folders = foldersIn(live).filter((folder) => fs.existsSync(join(folder, name)));
      if (folders.length === 0) return;
      const line = `${JSON.stringify([session, message])}\n`;
      for (const folder of folders) ifPresent(() => deliver(join(folder, MAILBOX), line));
      for (const folder of folders) if (folder !== mailbox?.folder) await removeIfDead(folder);
    },
    async subscribe(session, listener) {
      const remove = listeners.add(session, listener);
      const unsubscribe = (): void => void (remove() && unmark(session));
      // Someone may have deleted the store's directory since the last subscriber left.
      if (mailbox && !fs.existsSync(mailbox.folder)) {
        mailbox.close();
        [opening, mailbox] = [undefined, undefined];
      }
      try {
        opening ??= openMailbox(live, (topic, text) => listeners.tell(topic, text));
        mailbox = await opening;
        fs.closeSync(fs.openSync(join(mailbox.folder, nameOf(session)), 'a', PRIVATE_FILE));
      } catch (thrown) {
        if (!mailbox) opening = undefined;
        unsubscribe();
        throw thrown;
      }
      return unsubscribe;
    },
  };
}

function foldersIn(live: string): string[] {
  return fs.existsSync(live) ? (ifPresent(() => fs.readdirSync(live)) ?? []).map((name) => join(live, name)) : [];
}

async function removeIfDead(folder: string): Promise<void> {
  if (!(await isHeld(join(folder, MAILBOX)))) fs.rmSync(folder, { recursive: true, force: true });
}

function deliver(path: string, line: string): void {
  const fd = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND);
  try {
    if (fs.fstatSync(fd).size < 2 * FULL_BYTES) fs.writeFileSync(fd, line);
  } finally {
    fs.closeSync(fd);
  }
}

async function openMailbox(live: string, onMessage: (session: string, message: string) => void): Promise<Mailbox> {
  for (const folder of foldersIn(live)) {
    const stats = fs.statSync(folder, { throwIfNoEntry: false });
    if (stats?.isDirectory() && Date.now() - stats.mtimeMs > ABANDONED_MS) await removeIfDead(folder);
  }
  const folder = join(live, crypto.randomUUID());
  const file = await takeLease(join(folder, MAILBOX));
  if (!file) throw new AgentError('events', `Could not listen for events in ${folder}.`);
  let offset = 0;
  const timer = setInterval(() => {
    const { size } = fs.fstatSync(file.fd);
    if (size <= offset) return;
    const bytes = readBytes(file, offset, size);
    const whole = bytes.lastIndexOf('\n') + 1;
    offset += whole;
    if (size >= FULL_BYTES && offset === size) {
      fs.ftruncateSync(file.fd);
      offset = 0;
    }
    for (const line of bytes.toString('utf8', 0, whole).split('\n')) {
      const parsed = line && tryParseJson(line);
      if (Array.isArray(parsed) && typeof parsed[1] === 'string') onMessage(parsed[0], parsed[1]);
    }
  }, POLL_MS).unref();
  const close = (): void => {
    clearInterval(timer);
    deleteAndUnlock(file);
    removeIfEmpty(folder);
  };
  return { folder, close };
}
