// Turns what a model wrote into the source of an async function. Every line keeps its number.
import { type AnyNode, type Program, parse, type VariableDeclaration } from 'acorn';

const FENCED = /^(\s*(`{3,})[\w-]*[ \t]*\r?\n)(.*)\2\s*$/s;
const FENCE_IN_PROSE = /^((?:.*?\n)?(`{3,})[\w-]*[ \t]*\r?\n)(.*\n)\2/s;
/** `new Set<string>(list)` is valid JavaScript too, with another meaning. */
const TYPE_ARGUMENTS = /[^=]>\s*\(/;
/** A statement that does nothing, and makes QuickJS note its line. */
const LINE_MARK = ';0;';

interface Parsed {
  readonly text: string;
  readonly program: Program;
}

/** Throws a `SyntaxError` whose message ends in `(line:column)`. */
export async function asFunction(code: string): Promise<string> {
  const parsed = await parseScript(unfenced(FENCED, code) ?? code).catch((error) => {
    const inner = unfenced(FENCE_IN_PROSE, code);
    if (inner === undefined || /^```/m.test(inner)) throw error;
    return parseScript(inner);
  });
  const { text, program } = withLineMarks(parsed);
  const statements = program.body.filter(({ type }) => type !== 'EmptyStatement');
  let body = text;
  // From the end, so that the positions before each edit stay true.
  for (const statement of statements.toReversed()) {
    const { start, end } = statement;
    const rewritten = rewrite(statement, text, statement === statements.at(-1), statements.length === 1);
    if (rewritten !== undefined) body = body.slice(0, start) + rewritten + body.slice(end);
  }
  return `(async () => {${body}\n})`;
}

function unfenced(fence: RegExp, code: string): string | undefined {
  const [, before, , body] = fence.exec(code) ?? [];
  return before && lineBreaksOf(before) + body;
}

/** QuickJS keeps no line for a destructuring, and would blame the statement before. */
function withLineMarks(parsed: Parsed): Parsed {
  const starts: number[] = [];
  (function visit(node: unknown, isInList: boolean): void {
    if (!(node instanceof Object)) return;
    const { type, declarations, start } = node as VariableDeclaration;
    if (isInList && type === 'VariableDeclaration' && declarations.some(({ id }) => id.type !== 'Identifier')) {
      starts.push(start);
    }
    for (const child of Object.values(node)) visit(child, Array.isArray(node));
  })(parsed.program, false);
  const pieces = [0, ...starts.sort((a, b) => a - b)].map((from, n) => parsed.text.slice(from, starts[n]));
  return starts.length > 0 ? parseJavaScript(pieces.join(LINE_MARK)) : parsed;
}

async function parseScript(source: string): Promise<Parsed> {
  try {
    if (!TYPE_ARGUMENTS.test(source)) return parseJavaScript(source);
  } catch {
    // It may be TypeScript.
  }
  // It is slow to load, and most scripts do not need it.
  const { transform } = await import('sucrase');
  return parseJavaScript(transform(source, { transforms: ['typescript'], disableESTransforms: true }).code);
}

function parseJavaScript(text: string): Parsed {
  const asBody = { allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true };
  return { text, program: parse(text, { ecmaVersion: 'latest', allowImportExportEverywhere: true, ...asBody }) };
}

/** Models also write a script as a module, as a function, or as for a console that shows the last value. */
function rewrite(statement: AnyNode, text: string, isLast: boolean, isOnly: boolean): string | undefined {
  if (statement.type === 'ImportDeclaration') {
    const line = lineBreaksOf(text.slice(0, statement.start)).length + 1;
    throw new SyntaxError(`A script cannot import, and \`tools\` is there already. (${line}:0)`);
  }
  const isExport = statement.type === 'ExportDefaultDeclaration' || statement.type === 'ExportNamedDeclaration';
  const inner = statement.type === 'ExpressionStatement' ? statement.expression : statement;
  const node = (isExport && statement.declaration) || inner;
  const [before, after] = [text.slice(statement.start, node.start), text.slice(node.end, statement.end)];
  const put = (open: string, close: string) =>
    `${open}${lineBreaksOf(before)}${text.slice(node.start, node.end)}${close}${lineBreaksOf(after)}`;

  const isValue = statement.type === 'ExpressionStatement' || statement.type === 'ExportDefaultDeclaration';
  if (isLast && 'params' in node && (isValue || isOnly)) return put(`${LINE_MARK}return (`, ')();');
  if (isLast && isValue) return put(`${LINE_MARK}return (`, ');');
  return isExport ? put('', '') : undefined;
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]/g, '');
}
