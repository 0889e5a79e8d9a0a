import fs from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';
import { checked, withChecksum } from '../checksum.js';
import { ifPresent, nameOf } from './names.js';

/** The saved states of long sessions. Write and delete one only while its log is locked. */
export class SavedStates {
  readonly #folder: string;

  constructor(root: string) {
    this.#folder = join(root, '.saved-1');
  }

  /** A state that is being written fails its checksum, and then the log is read instead. */
  async read(session: string): Promise<string | undefined> {
    const path = this.#pathOf(session);
    return fs.existsSync(path) ? checked(await fs.promises.readFile(path, 'utf8')) : undefined;
  }

  async write(session: string, state: string): Promise<true> {
    fs.mkdirSync(this.#folder, { recursive: true, mode: PRIVATE_DIRECTORY });
    await fs.promises.writeFile(this.#pathOf(session), withChecksum(state), { mode: PRIVATE_FILE });
    return true;
  }

  delete(session: string): void {
    ifPresent(() => fs.unlinkSync(this.#pathOf(session)));
  }

  #pathOf(session: string): string {
    return join(this.#folder, nameOf(session));
  }
}
