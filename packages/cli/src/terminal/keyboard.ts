import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import type { CliOutput } from './output.js';

/** Where typing comes from: any readable stream will do. */
export type CliInput = NodeJS.ReadableStream & { readonly isTTY?: boolean; setRawMode?(raw: boolean): unknown };

export interface KeyHandlers {
  key(sequence: string | undefined, key: Key): void;
  paste(text: string): void;
  end(): void;
}

const ESCAPE_MS = 50;

/** Lines that arrive in one piece were pasted, also when the terminal does not say so. Commands are not meant. */
const UNMARKED_PASTE = /^(?!\/)((?:[^\p{Cc}]|\t)+[\r\n](?:[^\p{Cc}]|[\t\r\n])*[^\p{Cc}])([\r\n]*)$/u;

/** Puts a terminal in raw mode and reports keys and pastes, until the function that it returns is called. */
export function listenToKeys(input: CliInput, output: CliOutput, handlers: KeyHandlers): () => void {
  const keys = new PassThrough();
  const decoder = new StringDecoder();
  let pasted: string | undefined;
  // Of an interface, this needs only the time after which an escape that begins no sequence is the key Esc.
  emitKeypressEvents(keys, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  keys.on('keypress', (sequence: string | undefined, key: Key) => {
    if (key.name === 'paste-start') pasted = '';
    else if (pasted === undefined) handlers.key(sequence, key);
    else if (key.name !== 'paste-end') pasted += key.sequence;
    else {
      handlers.paste(pasted);
      pasted = undefined;
    }
  });
  const onData = (chunk: Buffer | string): void => {
    const text = decoder.write(chunk);
    keys.write(pasted === undefined ? text.replace(UNMARKED_PASTE, '\x1b[200~$1\x1b[201~$2') : text);
  };
  const restore = (): void => {
    output.write('\x1b[?2004l');
    input.setRawMode?.(false);
  };
  input.setRawMode?.(true);
  output.write('\x1b[?2004h');
  process.on('exit', restore);
  input.on('data', onData).on('end', handlers.end).on('error', handlers.end).resume();
  return () => {
    process.off('exit', restore);
    restore();
    input.off('data', onData).off('end', handlers.end).off('error', handlers.end).pause();
  };
}
