import fs from 'node:fs';
import { join } from 'node:path';
import { AgentError } from '@x/agent-base';
import { deleteAndUnlock, PRIVATE_FILE, readBytes } from '@x/node-kit';
import type { EventChannel } from '../channel.js';
import { parseOrNothing } from '../damage.js';
import { Listeners } from '../listeners.js';
import { isHeld, takeLease } from './locks.js';
import { ifPresent, nameOf, PRIVATE_DIRECTORY, removeIfEmpty } from './names.js';

const POLL_MS = 20;
/** A mailbox of this size is emptied once it has been read, and is not written to at twice the size. */
const FULL_BYTES = 16 * 1024 * 1024;

interface Mailbox {
  readonly name: string;
  close(): void;
}

/**
 * Live events between the processes of one machine. A store with subscribers keeps one locked mailbox file, and puts its
 * name in the folder of each session that it follows. Publishers append a line to each mailbox that is named there.
 * With no subscriber nothing is written.
 */
export function fileChannel(root: string): EventChannel {
  const folderOf = (session: string) => join(root, '.live', nameOf(session));
  /** No session's name has a dot. */
  const mailboxes = join(root, '.live', '.mailboxes');
  const listeners = new Listeners<string>();
  let opening: Promise<Mailbox> | undefined;

  return {
    async publish(session, message) {
      const folder = folderOf(session);
      if (!fs.existsSync(folder)) return;
      const names = ifPresent(() => fs.readdirSync(folder)) ?? [];
      const line = `${JSON.stringify([session, message])}\n`;
      for (const name of names) ifPresent(() => deliver(join(mailboxes, name), line));
      for (const name of names) {
        if (await isHeld(join(mailboxes, name))) continue;
        // Its subscriber has died.
        fs.rmSync(join(mailboxes, name), { force: true });
        unmark(folder, name);
      }
    },
    async subscribe(session, listener) {
      const folder = folderOf(session);
      const remove = listeners.add(session, listener);
      opening ??= openMailbox(mailboxes, (topic, text) => listeners.tell(topic, text));
      let mailbox: Mailbox | undefined;
      const unsubscribe = (): void => {
        if (!remove()) return;
        if (listeners.isEmpty) opening = undefined;
        if (mailbox) unmark(folder, mailbox.name);
        if (listeners.isEmpty) mailbox?.close();
      };
      try {
        mailbox = await opening;
        mark(folder, mailbox.name);
      } catch (thrown) {
        unsubscribe();
        throw thrown;
      }
      return unsubscribe;
    },
  };
}

function mark(folder: string, mailbox: string): void {
  const write = () => {
    fs.mkdirSync(folder, { recursive: true, mode: PRIVATE_DIRECTORY });
    fs.writeFileSync(join(folder, mailbox), '', { mode: PRIVATE_FILE });
    return true;
  };
  // Another process may remove the folder as empty just after it was made.
  while (!ifPresent(write));
}

function unmark(folder: string, mailbox: string): void {
  fs.rmSync(join(folder, mailbox), { force: true });
  removeIfEmpty(folder);
}

function deliver(path: string, line: string): void {
  const fd = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND);
  try {
    if (fs.fstatSync(fd).size < 2 * FULL_BYTES) fs.writeFileSync(fd, line);
  } finally {
    fs.closeSync(fd);
  }
}

async function openMailbox(folder: string, onMessage: (session: string, message: string) => void): Promise<Mailbox> {
  const name = crypto.randomUUID();
  const take = () => takeLease(join(folder, name));
  // The folder's last subscriber may remove it just as it is used.
  const file = await take().catch(take);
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
      const parsed = line && parseOrNothing(line);
      if (Array.isArray(parsed) && typeof parsed[1] === 'string') onMessage(parsed[0], parsed[1]);
    }
  }, POLL_MS).unref();
  const close = (): void => {
    clearInterval(timer);
    deleteAndUnlock(file);
    removeIfEmpty(folder);
  };
  return { name, close };
}
