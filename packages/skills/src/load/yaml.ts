import { AgentError, isRecord } from '@x/agent-base';
import {
  CORE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  loadAll,
  mergeTag,
  NOT_RESOLVED,
  type ScalarTagDefinition,
  type Schema,
  YAMLException,
} from 'js-yaml';
import type { Warn } from '../skill.js';

export type Fields = Record<string, unknown>;

/** Fields that hold prose, whatever YAML would make of a bracket, colon or `#` in them. */
const PROSE = /^(description|argument[-_]hint|when[-_]to[-_]use)$/i;
/** Fields that are worthless as text, so that a fault in them cannot be repaired. */
const STRUCTURE = /^(parameters|phases)$/i;
const KEY = /^([\w-]+)[ \t]*:(?=\s|$)|^(name|description):/;
/** A `#` set off as comments are. Any other is taken for part of the sentence, as in `issue #42`. */
const COMMENT = /(?<=[.!?\]\s])[ \t]#(?:[ \t].*)?$|^#[ \t].*$/;
const MAX_ALIAS_GROWTH = 20;
const MAX_REPAIRED_FIELDS = 500;

let schema: Schema | undefined;

/** Leaves as text a number that would not be written back the same, such as the version `1.10`. */
function exact(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve(source, explicit, name) {
      const value = tag.resolve(source, explicit, name);
      return explicit || String(value) === source ? value : NOT_RESOLVED;
    },
  };
}

function parse(source: string): unknown[] {
  schema ??= CORE_SCHEMA.withTags(exact(intCoreTag), exact(floatCoreTag), mergeTag);
  const documents = loadAll(source, { schema }).filter((document) => document !== null);
  if (source.includes('&') && source.includes('*')) checkGrowth(documents, 10_000 + source.length * MAX_ALIAS_GROWTH);
  return documents;
}

/** Aliases parse at once, but whatever walks the result pays for every repeat. */
function checkGrowth(root: unknown, budget: number): void {
  const pending = [root];
  let size = 0;
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string') size += value.length;
    else if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value)) {
        size += key.length + 1;
        pending.push(child);
      }
    }
    if (size > budget) {
      throw new AgentError('yaml-too-large', `Its YAML aliases expand to over ${budget} characters. Use fewer.`);
    }
  }
}

/** Reads a YAML mapping as its author meant it. `firstLine` is where it begins in its file. */
export function readFields(source: string, firstLine: number, warn: Warn): Fields {
  let documents: unknown[];
  try {
    documents = parse(source);
  } catch (fault) {
    if (!(fault instanceof YAMLException)) throw fault;
    const where = `line ${firstLine + (fault.mark?.line ?? 0)}: ${fault.reason}`;
    const fields = repair(source);
    const fix = 'Check the indentation, and put quotes around text that holds ": " or begins with a symbol.';
    if (!fields) throw new AgentError('yaml-invalid', `Its YAML is invalid at ${where}. ${fix}`);
    warn('yaml-repaired', `Its YAML is invalid at ${where}, so it was read field by field. ${fix}`);
    documents = [fields];
  }
  const [fields = {}] = documents;
  if (!isRecord(fields) || documents.length > 1) {
    throw new AgentError('yaml-invalid', 'Its YAML must be one mapping of `key: value` lines.');
  }
  return restoreProse(fields, source, warn);
}

/** Splits a mapping at its unindented keys. */
function entriesOf(source: string): { key: string; value: string }[] {
  const entries: { key: string; value: string }[] = [];
  for (const line of source.split('\n')) {
    const match = KEY.exec(line);
    const last = entries.at(-1);
    if (match) entries.push({ key: match[1] ?? match[2] ?? '', value: line.slice(match[0].length) });
    else if (last && !line.startsWith('#')) last.value += `\n${line}`;
  }
  return entries;
}

/** Parses each field alone, so that one slip does not cost the others. */
function repair(source: string): Fields | undefined {
  const entries = entriesOf(source);
  if (entries.length > MAX_REPAIRED_FIELDS) return undefined;
  const fields = new Map<string, unknown>();
  for (const { key, value } of entries) {
    try {
      // YAML forbids the tabs that some editors indent with.
      const [parsed = {}] = parse(`${key}: ${value.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))}`) as Fields[];
      const found = Object.entries(parsed);
      // Further keys after prose are unindented lines of the same text.
      if (found.length > 1 && PROSE.test(key)) fields.set(key, literal(value));
      else for (const [name, one] of found) fields.set(name, one);
    } catch (fault) {
      if (!(fault instanceof YAMLException)) throw fault;
      const text = value.trim();
      const isUnclosed = /^["']/.test(text) && !text.includes(text.charAt(0), 1);
      if (STRUCTURE.test(key) || (isUnclosed && PROSE.test(key))) return undefined;
      fields.set(key, literal(value));
    }
  }
  return fields.size > 0 ? Object.fromEntries(fields) : undefined;
}

/** A value as it was typed, on one line. */
function literal(value: string): string {
  const lines = value.replace(/^[ \t]*[|>][+-]?(?=\s)/, '').split('\n');
  const text = lines
    .map((line) =>
      line
        .trim()
        .replace(COMMENT, '')
        .replace(/\p{Cc}/gu, ' ')
        .trim(),
    )
    .filter(Boolean)
    .join(' ');
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;
}

/** Valid YAML can still lose prose: it reads `[file]` as a list, and ends unquoted text at ` #`. */
function restoreProse(fields: Fields, source: string, warn: Warn): Fields {
  const mayBeCut = source.includes(' #');
  let typed: Map<string, string> | undefined;
  for (const key in fields) {
    const parsed = fields[key];
    const isCollection = typeof parsed === 'object' && parsed !== null;
    if (!(isCollection || mayBeCut) || !PROSE.test(key)) continue;
    typed ??= new Map(entriesOf(source).map((entry) => [entry.key, entry.value]));
    const value = typed.get(key);
    if (value === undefined) continue;
    if (isCollection) fields[key] = literal(value);
    else if (/^\s*[^\s"'|>#]/.test(value) && literal(value).includes(' #')) {
      fields[key] = literal(value);
      warn('hash-kept', `YAML would end \`${key}\` at " #". The rest was kept as text; put it in quotes.`);
    }
  }
  return fields;
}
