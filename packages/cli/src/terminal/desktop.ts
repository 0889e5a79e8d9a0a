import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';

/** Each prints the clipboard's image as PNG: on Wayland, X11 and macOS. */
const CLIPBOARD_READERS = [
  ['wl-paste', '--type', 'image/png'],
  ['xclip', '-selection', 'clipboard', '-target', 'image/png', '-out'],
  ['pngpaste', '-'],
] as const;

/** Saves the clipboard's image in a directory, and gives the file's path. A terminal's own paste carries only text. */
export async function saveClipboardImage(directory: string): Promise<string> {
  for (const [program, ...args] of CLIPBOARD_READERS) {
    const options = { encoding: 'buffer', timeout: 5000, maxBuffer: 50_000_000 } as const;
    const { stdout } = await promisify(execFile)(program, args, options).catch(() => ({ stdout: undefined }));
    if (stdout?.toString('latin1', 1, 4) !== 'PNG') continue;
    const file = join(directory, `pasted-${randomBytes(4).toString('hex')}.png`);
    mkdirSync(directory, { recursive: true, mode: PRIVATE_DIRECTORY });
    writeFileSync(file, stdout, { mode: PRIVATE_FILE });
    return file;
  }
  throw new Error('The clipboard has no image, or none of wl-paste, xclip and pngpaste is installed.');
}

/** Tries to open a page. The caller also prints its address, for a machine with no browser. */
export function openInBrowser(url: string): void {
  // A server names this address, and the desktop would hand any other kind to some program of its own.
  if (!/^https?:\/\//.test(url)) return;
  const program = process.env.BROWSER || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  spawn(program, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
