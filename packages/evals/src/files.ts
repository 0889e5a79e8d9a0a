import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { AgentError, isRecord, messageOf } from '@x/agent-base';
import type { Node, ParseError } from 'jsonc-parser';
import { CASE_VERSION, type EvalCase } from './case.js';
import type { Baseline } from './compare.js';
import { checkBaseline, checkCases, type PlacedCase } from './validate.js';

const MAX_BYTES = 100_000_000;
const MAX_DEPTH = 200;
const CASE_FILE = /\.jsonc?$/i;
const NO_CASE = /^\.|^node_modules$|(^|\.)baseline\.jsonc?$/i;

/**
 * Reads and checks the cases in JSON files, and in folders at any depth. A file holds one case or a list, and may have
 * comments. In a folder, hidden files and those named `baseline.json` or `*.baseline.json` are passed over.
 */
export async function readCases(...paths: readonly string[]): Promise<EvalCase[]> {
  const found: PlacedCase[] = [];
  for (const file of new Set((await Promise.all(paths.map(filesIn))).flat())) {
    const value = await readJson(file);
    if (!Array.isArray(value)) found.push([value, file]);
    else for (const [at, one] of value.entries()) found.push([one, `${file}, case ${at + 1}`]);
  }
  const cases = checkCases(found);
  const [, place] = found.find(([value]) => isRecord(value) && value.version === undefined) ?? [];
  if (place) throw new AgentError('invalid_input', `${place}: version: It is missing. Add "version": ${CASE_VERSION}.`);
  return cases;
}

/** Reads and checks a file that holds what `baselineOf` gave. */
export async function readBaseline(file: string): Promise<Baseline> {
  return checkBaseline(await readJson(file), file);
}

function unreadable(path: string): (cause: unknown) => never {
  return (cause) => {
    throw new AgentError('invalid_input', `Could not read ${path}: ${messageOf(cause)}`, { cause });
  };
}

async function filesIn(path: string): Promise<string[]> {
  if (!(await stat(path).catch(unreadable(path))).isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true }).catch(unreadable(path));
  const inside = entries.filter(
    (entry) => !NO_CASE.test(entry.name) && (entry.isDirectory() || CASE_FILE.test(entry.name)),
  );
  const names = inside.map(({ name }) => name).sort();
  return (await Promise.all(names.map((name) => filesIn(join(path, name))))).flat();
}

async function readText(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_BYTES) throw new Error(`It is over ${MAX_BYTES / 1e6} MB.`);
  const bytes = await readFile(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8. Save it as UTF-8.');
  }
}

async function readJson(file: string): Promise<unknown> {
  const text = await readText(file).catch(unreadable(file));
  const { parseTree, printParseErrorCode } = await import('jsonc-parser');
  const fail = (offset: number, problem: string): never => {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    throw new AgentError('invalid_input', `${file}, line ${line}: ${problem}.`);
  };
  const tooDeep = `It nests more than ${MAX_DEPTH} levels deep`;
  function valueIn({ type, children = [], value, offset }: Node, depth: number): unknown {
    if (depth > MAX_DEPTH) fail(offset, tooDeep);
    if (type === 'array') return children.map((item) => valueIn(item, depth + 1));
    if (type !== 'object') return value;
    const fields = new Map<string, unknown>();
    for (const [key, item] of children.map((field) => field.children as [Node, Node])) {
      // JSON would keep the last, and so drop a list of checks without a word.
      if (fields.has(key.value)) fail(key.offset, `The field ${JSON.stringify(key.value)} is there twice`);
      fields.set(key.value, valueIn(item, depth + 1));
    }
    return Object.fromEntries(fields);
  }

  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // The parser recurses, and throws only when the stack is full.
    fail(0, tooDeep);
  }
  const [first] = errors;
  if (!first) return valueIn(tree as Node, 0);
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return fail(first.offset, `It is not valid JSON: ${problem}`);
}
