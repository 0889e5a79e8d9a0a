import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isSecretName, secretsIn } from '@x/agent-base/kit';
import { maybeSecret } from '../secrets.js';

/** What the variables of one file stand for. */
export interface Variables {
  /** Claude Desktop has `none`. An `editor` leaves a bare variable for the server's own shell. */
  readonly syntax: 'none' | 'editor' | 'all';
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly workspaceFolder: string;
  input(id: string): Promise<{ readonly value?: string; readonly password?: boolean }>;
}

/** The values of variables that must be hidden, as a server's config lists them. */
export interface FoundSecrets {
  readonly secrets: string[];
  readonly possibleSecrets: string[];
}

const VARIABLE = /\$\{([^{}]+)\}/;

/** Fills in variables in one pass, so that a value is never expanded in turn. Values that may be secret are noted. */
export async function expand(text: string, variables: Variables, noted: FoundSecrets): Promise<string> {
  if (variables.syntax === 'none') return text;
  let result = '';
  // Splitting on a pattern with one group puts the names at the odd places.
  for (const [index, part] of text.split(VARIABLE).entries()) {
    result += index % 2 === 0 ? part : await lookUp(part, variables, noted);
  }
  return result;
}

async function lookUp(expression: string, variables: Variables, noted: FoundSecrets): Promise<string> {
  const { syntax, env, workspaceFolder } = variables;
  const written = `\${${expression}}`;
  const places = new Map([
    ['workspaceFolder', workspaceFolder],
    ['workspaceFolderBasename', basename(workspaceFolder)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  const place = places.get(expression);
  if (place !== undefined) return place;

  if (expression.startsWith('input:')) {
    const id = expression.slice('input:'.length);
    const { value, password } = await variables.input(id);
    if (typeof value !== 'string') throw new AgentError('config', `${written} has no value. Pass it in \`inputs\`.`);
    if (password || isSecretName(id)) noted.secrets.push(value);
    else if (maybeSecret('key', value)) noted.possibleSecrets.push(value);
    return value;
  }
  if (/^(command|config|workspaceFolder):/.test(expression)) {
    throw new AgentError('config', `Only VS Code can fill in ${written}. Write its value, or use \${env:NAME}.`);
  }
  const [, prefix, name, fallback] = /^(env:)?(\w+)(?::-(.*))?$/s.exec(expression) ?? [];
  if (name === undefined || (syntax === 'editor' && !prefix)) return written;
  const value = env[name] || (fallback ?? env[name]);
  // An empty text in its place could turn `$DIR/` into the root of the disk.
  if (value === undefined) throw new AgentError('config', `The environment variable ${name} is not set.`);
  if (value === fallback) return value;
  noted.secrets.push(...secretsIn(name, value));
  if (maybeSecret(name, value)) noted.possibleSecrets.push(value);
  return value;
}
