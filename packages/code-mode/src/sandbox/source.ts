const FENCED = /^(\s*(`{3,})[\w-]*[ \t]*\r?\n)(.*)\2\s*$/s;
/** Some models write the function, and not its body. */
const WHOLE_FUNCTION = /^\s*async ?\(\) ?=>/;
/** `new Set<string>(list)` is valid JavaScript too, with another meaning. */
const TYPE_ARGUMENTS = /[^=]>\s*\(/;

/** A script as the source of an async function, without its Markdown fence. Every line keeps its number. */
export function asFunction(code: string): string {
  const [, opening, , body] = FENCED.exec(code) ?? [];
  const script = opening ? opening.replace(/[^\n]/g, '') + body : code;
  if (WHOLE_FUNCTION.test(script)) return `(${script.trimEnd().replace(/;$/, '')}\n)`;
  return `(async () => {${script}\n})`;
}

export function mayHaveTypeArguments(source: string): boolean {
  return TYPE_ARGUMENTS.test(source);
}

/** Loads the function that removes types and keeps the lines. It is slow to load, and most scripts do not need it. */
export async function typeStripper(): Promise<(source: string) => string> {
  const { transform } = await import('sucrase');
  return (source) => transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
}
