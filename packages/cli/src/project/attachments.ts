import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, type Part } from '@x/agent-base';
import { createFiles, isImageName, readImage } from '@x/tools-fs';
import type { Attachments } from '../repl/options.js';
import { userHome } from '../state/home.js';
import { fileRules } from './files.js';
import { type Project, statOf } from './project.js';
import { maskOf } from './secrets.js';

/** A word as a shell or a dropped file spells it: in quotes, or with a backslash before each space. */
const WORD = /(?<![^ \t\n(])(@?)(?:"([^"\n]{1,1000})"|'([^'\n]{1,1000})'|((?:\\.|[^ \t\n\\]){1,1000}))/g;
const MAX_ATTACHED = 20;
const MAX_FILE_CHARS = 100_000;

/** Adds the files that a message names after `@`, and the images that it names at all. */
export function attachmentsOf(project: Project): Attachments {
  const files = createFiles({ ...fileRules(project), maxChars: MAX_FILE_CHARS });

  /** By the rules of the file tools, and masked as their results are, since a pasted text can name any file. */
  async function textPart(path: string, tell: (note: string) => void): Promise<Part> {
    const mask = await maskOf(project).masker();
    if (statOf(path)?.isDirectory()) {
      const { items, truncated, omitted } = await files.list({ path });
      const lines = [
        ...items.map((item) => item.path),
        ...omitted.flatMap(({ paths }) => paths.map((name) => `${name} (off limits)`)),
        ...(truncated ? ['[There is more. Use list_files with a glob.]'] : []),
      ];
      return { type: 'text', text: `\n\nThe directory ${path} has:\n${lines.join('\n')}` };
    }
    const { text, next } = await files.read(path);
    const more = next ? '\n[The file goes on. Read the rest with read_file.]' : '';
    const isGarbled = text.includes('\ufffd');
    if (isGarbled) tell(`${basename(path)} has bytes that are not UTF-8 text. The model sees \ufffd for each.`);
    const holds = isGarbled ? 'holds, with \ufffd for what is not UTF-8' : 'holds';
    return { type: 'text', text: `\n\nThe file ${path} ${holds}:\n${mask(text)}${more}` };
  }

  return {
    async attach(message, tell) {
      const parts: Part[] = [];
      const paths = [...namedIn(message, project)];
      if (paths.length > MAX_ATTACHED)
        tell(`Only the first ${MAX_ATTACHED} of these ${paths.length} files are attached.`);
      for (const path of paths.slice(0, MAX_ATTACHED)) {
        try {
          parts.push(await (isImageName(path) ? readImage(path) : textPart(path, tell)));
          tell(`Attached ${basename(path)}.`);
        } catch (error) {
          tell(`${basename(path)} is not attached. ${messageOf(error)}`);
        }
      }
      return parts;
    },
    async complete(word) {
      if (!word.startsWith('@')) return [];
      const typed = word.slice(1).replace(/\\(.)/g, '$1');
      const directory = typed.slice(0, typed.lastIndexOf('/') + 1);
      const list = (filter: object) =>
        files.list(filter).then(
          ({ items }) => items,
          () => [],
        );
      const beside = (await list({ path: directory || '.' }))
        .map(({ path, type }) => directory + basename(path) + (type === 'directory' ? '/' : ''))
        .filter((path) => path.startsWith(typed));
      // A bare name is also looked for at any depth.
      const isName = beside.length === 0 && /^[^/*?[\]{}!\\]+$/.test(typed);
      const found = isName ? (await list({ glob: `${typed}*` })).map(({ path }) => path) : beside;
      return found.map((path) => `@${path.replace(/[ \\'"()]/g, '\\$&')}`);
    },
  };
}

function namedIn(message: string, { root }: Project): Set<string> {
  const paths = new Set<string>();
  for (const [, mark, double, single, bare = ''] of message.matchAll(WORD)) {
    const word = double ?? single ?? bare.replace(/\\(.)/g, '$1');
    const names = [word, word.replace(/[.,;:!?)]{1,3}$/, '')].filter((name) => name && (mark || isImageName(name)));
    const path = names.map((name) => existing(name, root)).find(Boolean);
    if (path) paths.add(path);
  }
  return paths;
}

function existing(name: string, root: string): string | undefined {
  try {
    const path = name.startsWith('file://') ? fileURLToPath(name) : resolve(root, name.replace(/^~(?=\/)/, userHome));
    if (statOf(path)) return path;
    // A Mac's screenshot has a narrow space before "PM", and its accents apart from their letters.
    const plain = (text: string): string => text.normalize('NFKC');
    const twin = readdirSync(dirname(path)).find((other) => plain(other) === plain(basename(path)));
    return twin && join(dirname(path), twin);
  } catch {
    return undefined;
  }
}
