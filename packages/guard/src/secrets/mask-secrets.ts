import { resolve } from 'node:path';
import { type Middleware, type Part, serialize, type ToolResult, textOf, toolResult } from '@x/agent-base';
import { checkOptions, createRedactor, secretsIn } from '@x/agent-base/kit';
import type { SecretFiles } from './files.js';
import type { Environment, Secret } from './parse.js';

/** Where `maskSecrets` gets the values that it masks. */
export interface MaskSecretsOptions {
  /** The secret files and MCP configurations in and under these folders. Default: the current directory. */
  readonly folders?: readonly string[];
  /** The variables that hold secrets, going by name and shape. Default: `process.env`. */
  readonly env?: Environment;
  /** More values, each under the name that its mark shows. */
  readonly secrets?: Readonly<Record<string, string | undefined>>;
}

/** Middleware that keeps known secrets out of what tools give. */
export interface SecretMask extends Required<Pick<Middleware, 'name' | 'wrapTool'>> {
  /** Reads the sources again, and gives a function that masks any text. */
  masker(): Promise<(text: string) => string>;
}

const MARKS = /\[masked:[^\]\s]{1,255}\]/g;
const EXPLANATION = '\n[masked:…] stands for a secret. The real value is in place, and is only hidden from you.';
/** The passwords and placeholders that tutorials and container images use. */
const STOCK =
  'postgres(?:ql)?|password|changeme|changeit|development|production|localhost|(?:minio)?admin(?:istrator)?|rabbitmq|' +
  'wordpress|keycloak|database|username|disabled|optional|required|placeholder|undefined|anything|internal|external';
/** A value that code and prose hold by chance. */
const COMMON = new RegExp(String.raw`^(?:[a-z]{1,7}|\d{1,7}|.{1,5}|${STOCK})$`, 'i');

/**
 * Shows each known secret as `[masked:NAME]` in every tool's result and progress, and refuses a call that would write
 * such a mark in a secret's place. Put it first in `use`.
 */
export function maskSecrets(options: MaskSecretsOptions = {}): SecretMask {
  checkOptions('maskSecrets()', options, ['folders', 'env', 'secrets']);
  const { env = process.env, secrets = {} } = options;
  const folders = [options.folders ?? '.'].flat().map((folder) => resolve(folder));
  // A value stays after its file has gone, since a copy, a diff or a log may still hold it.
  const redactor = createRedactor();
  const seen = new Set<string>();
  const marks = new Set<string>();
  let files: SecretFiles | undefined;

  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));

  function add({ name, value, isSetting, after = name }: Secret, isNamed = false): void {
    if (value.trim() === '' || !isNew(`${name}\0${after}\0${isSetting}\0${value}`)) return;
    const mark = `[masked:${name.replace(/[\]\s]/g, '_')}]`;
    marks.add(mark);
    const isCommon = isSetting || (COMMON.test(value) && !(isNamed && value.length >= 8));
    redactor.add(isCommon ? besideName(after, value) : value, mark);
  }

  async function load(): Promise<void> {
    if (files || folders.length === 0) return;
    const { secretFiles } = await import('./files.js');
    files ??= secretFiles(folders, env);
  }

  function refresh(text = ''): void {
    for (const [name, value = ''] of Object.entries(secrets)) add({ name, value }, true);
    for (const secret of files?.changes(text) ?? []) add(secret);
    for (const [name, whole = ''] of Object.entries(env)) {
      if (isNew(`${name}=${whole}`)) for (const value of secretsIn(name, whole)) add({ name, value });
    }
  }

  function maskPart(part: Part): Part {
    if (part.type === 'image') return part;
    const given = part.type === 'text' ? String(part.text) : part.data;
    const text = redactor.text(given);
    if (text === given) return part;
    return {
      type: 'text',
      text: part.type === 'text' ? text : `[${part.mediaType} content left out: it holds a secret]`,
    };
  }

  function maskResult(result: ToolResult): ToolResult {
    const content = result.content.map(maskPart);
    if (content.every((part, index) => part === result.content[index])) return result;
    const { value } = result;
    const masked =
      value instanceof Error
        ? new Error(redactor.text(value.message))
        : redactor.json(JSON.parse(serialize([value])))[0];
    return toolResult([...content, { type: 'text', text: EXPLANATION }], { ...result, value: masked });
  }

  return {
    name: 'mask-secrets',
    async wrapTool(call, next) {
      const args = serialize([call.args]);
      const named = args.replace(/\\[nrt]/g, ' ');
      const readOnly = call.tool.annotations?.readOnly;
      await load();
      // Also before a call that may print a file and then delete it.
      let isFresh = !readOnly;
      if (isFresh) refresh(named);
      const mark = readOnly ? undefined : args.match(MARKS)?.find((one) => marks.has(one));
      if (mark) return refusal(mark);
      const result = await next({
        progress(progress) {
          if (!isFresh) refresh(named);
          isFresh = true;
          return call.progress(redactor.json(progress));
        },
      });
      if (!result) return result;
      const lineStarts = textOf(result.content).match(/^[^\s:]{1,500}(?=:)/gm) ?? [];
      refresh(`${named} ${lineStarts.join(' ')}`);
      return maskResult(result);
    },
    async masker() {
      await load();
      refresh();
      return redactor.text;
    },
  };
}

/** Putting the secret back would let a model send it anywhere, and writing the mark would destroy it. */
function refusal(mark: string): ToolResult {
  const why = `The call did not run: its arguments hold ${mark}, which is not the real value and would replace it.`;
  const fix = 'Leave that text out: edit only what is around it, refer to the secret by its name, or ask the user.';
  return toolResult(`${why} ${fix}`, { status: 'invalid' });
}

/** Matches a value after its own name, and as the password of a URL. */
function besideName(name: string, value: string): RegExp {
  const [key, text] = [literal(name), literal(value)];
  const before = String.raw`(?<!\w)${key}\\?["']?[ \t]{0,40}[=:\s][ \t]{0,40}\\?["']?`;
  return new RegExp(String.raw`${text}(?:(?<=${before}${text})(?!\w)|(?<=:${text})(?=@))`);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
