import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { AgentError } from '@x/agent-base';
import { deleteAndUnlock, readBytes } from '@x/node-kit';
import type { EventChannel } from '../channel.js';
import { parseOrNothing } from '../damage.js';
import { Listeners } from '../listeners.js';
import { isHeld, takeLease } from './locks.js';
import { ifPresent, nameOf, removeIfEmpty } from './names.js';
import { Poller } from './poller.js';

const POLL_MS = 20;
/** A mailbox of this size is emptied once it has been read, and is not written to at twice the size. */
const FULL_BYTES = 16 * 1024 * 1024;

/**
 * Live events between the processes of one machine. A subscriber keeps a locked mailbox file, to which publishers
 * append a line for each message. With no subscriber nothing is written.
 */
export function fileChannel(root: string): EventChannel {
  const folderOf = (session: string) => join(root, '.live', nameOf(session));
  const listeners = new Listeners<string>();
  const poller = new Poller(POLL_MS);
  /** For each session with listeners, the function that closes its mailbox. */
  const mailboxes = new Map<string, Promise<() => void>>();

  return {
    async publish(session, message) {
      const folder = folderOf(session);
      if (!fs.existsSync(folder)) return;
      const paths = (ifPresent(() => fs.readdirSync(folder)) ?? []).map((name) => join(folder, name));
      for (const path of paths) ifPresent(() => deliver(path, `${JSON.stringify(message)}\n`));
      for (const path of paths) {
        if (await isHeld(path)) continue;
        // Its subscriber has died.
        fs.rmSync(path, { force: true });
        removeIfEmpty(folder);
      }
    },
    async subscribe(session, listener) {
      const remove = listeners.add(session, listener);
      const mailbox =
        mailboxes.get(session) ?? openMailbox(folderOf(session), poller, (text) => listeners.tell(session, text));
      mailboxes.set(session, mailbox);
      const isLast = () => remove() && mailboxes.delete(session);
      const close = await mailbox.catch((thrown) => {
        isLast();
        throw thrown;
      });
      return () => {
        if (isLast()) close();
      };
    },
  };
}

function deliver(path: string, line: string): void {
  const fd = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND);
  try {
    if (fs.fstatSync(fd).size < 2 * FULL_BYTES) fs.writeFileSync(fd, line);
  } finally {
    fs.closeSync(fd);
  }
}

async function openMailbox(folder: string, poller: Poller, onMessage: (message: string) => void): Promise<() => void> {
  const take = () => takeLease(join(folder, crypto.randomUUID()));
  // The folder's last subscriber may remove it just as it is used.
  const file = await take().catch(take);
  if (!file) throw new AgentError('events', `Could not listen for events in ${folder}.`);
  let offset = 0;
  const stop = poller.add(() => {
    const { size } = fs.fstatSync(file.fd);
    if (size <= offset) return false;
    const bytes = readBytes(file, offset, size);
    const whole = bytes.lastIndexOf('\n') + 1;
    offset += whole;
    if (size >= FULL_BYTES && offset === size) {
      fs.ftruncateSync(file.fd);
      offset = 0;
    }
    for (const line of bytes.toString('utf8', 0, whole).split('\n')) {
      const message = line && parseOrNothing(line);
      if (line && typeof message === 'string') onMessage(message);
    }
    return true;
  });
  return () => {
    stop();
    deleteAndUnlock(file);
    removeIfEmpty(dirname(file.path));
  };
}
