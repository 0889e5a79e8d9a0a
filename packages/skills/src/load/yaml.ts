import { AgentError, isRecord } from '@x/agent-base';
import type { ScalarTagDefinition, Schema } from 'js-yaml';
import type { Warn } from '../skill.js';
import { entriesOf, isUnclosed, KNOWN_KEY, literal, PROSE } from './entries.js';
import { quoteHashes } from './hashes.js';
import { yaml } from './js-yaml.js';

export type Fields = Record<string, unknown>;

const MAX_ALIAS_GROWTH = 20;
const MAX_REPAIRED_FIELDS = 500;

let schema: Schema | undefined;

/** Leaves as text a number that would not be written back the same, such as the version `1.10`. */
function exact(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve(source, explicit, name) {
      const value = tag.resolve(source, explicit, name);
      return explicit || String(value) === source ? value : yaml().NOT_RESOLVED;
    },
  };
}

function parse(source: string): unknown[] {
  const { CORE_SCHEMA, floatCoreTag, intCoreTag, loadAll, mergeTag } = yaml();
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
      throw new AgentError('yaml-too-large', `The YAML aliases expand to over ${budget} characters. Use fewer.`);
    }
  }
}

/**
 * Reads a YAML mapping as its author meant it. `firstLine` is where it begins in its file, and `structure` names
 * the fields that are worthless as text, so that an error in them cannot be repaired.
 */
export function readFields(source: string, firstLine: number, warn: Warn, structure?: RegExp): Fields {
  const read = structure ? (text: string): unknown[] => parse(quoteHashes(text, warn)) : parse;
  let where = `line ${firstLine}: it is not a mapping of \`key: value\` lines`;
  try {
    const [fields = {}, ...others] = read(source);
    if (others.length > 0) throw new AgentError('yaml-invalid', 'The YAML must be one document. Split the file.');
    // `description:Use when: asked` is valid YAML, with the wrong key.
    if (isRecord(fields) && !Object.keys(fields).some((key) => KNOWN_KEY.test(key)))
      return restoreProse(fields, source, warn);
  } catch (fault) {
    if (!(fault instanceof yaml().YAMLException)) throw fault;
    where = `line ${firstLine + (fault.mark?.line ?? 0)}: ${fault.reason}`;
  }
  const fields = repair(source, read, structure);
  const fix = 'Check the indentation, and put quotes around text that holds ": " or begins with a symbol.';
  if (!fields) throw new AgentError('yaml-invalid', `The YAML is invalid at ${where}. ${fix}`);
  warn('yaml-repaired', `The YAML is invalid at ${where}, so it was read field by field. ${fix}`);
  return restoreProse(fields, source, warn);
}

/** Parses each field alone, so that one mistake does not lose the others. */
function repair(source: string, read: typeof parse, structure?: RegExp): Fields | undefined {
  const entries = entriesOf(source);
  if (entries.length > MAX_REPAIRED_FIELDS) return undefined;
  const fields = new Map<string, unknown>();
  for (const { key, value } of entries) {
    if (fields.has(key) && value.trim() === '') continue;
    try {
      // YAML forbids the tabs that some editors indent with.
      const [parsed = {}] = read(`${key}: ${value.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))}`) as Fields[];
      const found = Object.entries(parsed);
      // Further keys after prose are unindented lines of the same text.
      if (found.length > 1 && PROSE.test(key)) fields.set(key, literal(value));
      else for (const [name, one] of found) fields.set(name, one);
    } catch (fault) {
      if (!(fault instanceof yaml().YAMLException)) throw fault;
      // Nothing says where a description ends whose quote is never closed.
      if (structure?.test(key) || (/^description$/i.test(key) && isUnclosed(value.trim()))) return undefined;
      fields.set(key, literal(value));
    }
  }
  return fields.size > 0 ? Object.fromEntries(fields) : undefined;
}

/** Valid YAML can still lose prose: it reads `[file]` as a list, and ends unquoted text at ` #`. */
function restoreProse(fields: Fields, source: string, warn: Warn): Fields {
  const mayBeCut = source.includes(' #');
  let typed: Map<string, string> | undefined;
  for (const key in fields) {
    const parsed = fields[key];
    const isCollection = typeof parsed === 'object' && parsed !== null;
    if (!(isCollection || mayBeCut) || !PROSE.test(key)) continue;
    typed ??= new Map(entriesOf(source).flatMap((entry) => (entry.value.trim() ? [[entry.key, entry.value]] : [])));
    const value = typed.get(key);
    if (value === undefined) continue;
    if (isCollection) fields[key] = literal(value);
    else if (/^\s*(?:[^\s"'|>#]|#\w)/.test(value) && /(^| )#/.test(literal(value))) {
      fields[key] = literal(value);
      warn('hash-kept', `YAML would end \`${key}\` at " #". The rest was kept as text; put it in quotes.`);
    }
  }
  return fields;
}
