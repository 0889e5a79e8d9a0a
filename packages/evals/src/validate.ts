// The shapes of cases and baselines. A fault is named by its place, such as `evals/refund.json: checks[0].tool`.
import { AgentError, isRecord } from '@x/agent-base';
import { nearestName } from '@x/agent-base/kit';
import { z } from 'zod';
import { CASE_VERSION, type EvalCase } from './case.js';
import { BASELINE_VERSION, type Baseline } from './compare.js';

/** A case, and the words that say where it came from. */
export type PlacedCase = readonly [value: unknown, place: string];

let schemas: ReturnType<typeof createSchemas> | undefined;

function strict<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error(issue) {
      const [key] = issue.code === 'unrecognized_keys' ? issue.keys : [];
      return key === undefined ? undefined : `There is no field \`${key}\`. ${hint(key, known)}`;
    },
  });
}

function hint(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  return nearest ? `Did you mean \`${nearest}\`?` : `Use one of ${known.join(', ')}.`;
}

/** Picks one schema by the value, where a union would report the faults of all. */
function either(isFirst: (value: unknown) => boolean, first: z.ZodType, second: z.ZodType): z.ZodType {
  return z.unknown().superRefine((value, context) => {
    const { error } = (isFirst(value) ? first : second).safeParse(value, { error: missing });
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  });
}

function missing({ code, input }: z.core.$ZodRawIssue): string | undefined {
  return code === 'invalid_type' && input === undefined ? 'It is missing.' : undefined;
}

function compiles({ pattern, flags }: { pattern: string; flags?: string | undefined }): boolean {
  try {
    return Boolean(new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

function createSchemas() {
  const isText = (value: unknown) => typeof value === 'string';
  const isFunction = (value: unknown) => typeof value === 'function';
  const text = z.string().regex(/\S/, 'It is empty.');
  const given = z.custom((value) => value !== undefined, 'It is missing.');
  const fields = z.record(z.string(), z.unknown());
  const count = z.int().min(0);
  const tool = z.string().regex(/^[\w-]{1,64}$/, "It is no tool's name, which has only letters, digits, _ and -.");
  const call = { tool, args: fields.optional() };
  const model = z.custom((value) => isRecord(value) && isFunction(value.generate), 'It must be a provider.');
  const named = <Shape extends z.ZodRawShape>(name: string, shape: Shape) =>
    strict({ check: z.literal(name), ...shape });
  const builtIn = [
    named('calledTool', { ...call, times: count.optional() }),
    named('notCalledTool', call),
    named('calledInOrder', { calls: z.array(either(isText, tool, strict(call))).min(1) }),
    named('askedApproval', call),
    named('sameEffects', {}),
    named('textIncludes', { text }),
    named('textMatches', { pattern: text, flags: z.string().optional() }).refine(compiles, {
      path: ['pattern'],
      message: 'With its flags, it is no regular expression.',
    }),
    named('outputMatches', { output: given }),
    named('failedWith', { code: text }),
    named('stepsAtMost', { steps: count }),
    named('costAtMost', { usd: z.number().min(0).optional(), tokens: count.optional() }).refine(
      ({ usd, tokens }) => (usd ?? tokens) !== undefined,
      'It needs `usd` or `tokens`.',
    ),
    named('judged', { criterion: text, model: model.optional() }),
    named('scored', {
      scorer: z.custom(isFunction, 'It must be a function.'),
      min: z.number(),
      args: fields.optional(),
    }),
  ] as const;
  const names = builtIn.map((one) => one.shape.check.value);
  const check = z.discriminatedUnion('check', builtIn, {
    error: ({ input }) => (isRecord(input) ? `There is no such check. ${hint(String(input.check), names)}` : undefined),
  });
  const checks = z.array(either(isFunction, z.unknown(), check));
  const part = z.discriminatedUnion('type', [
    strict({ type: z.literal('text'), text }),
    strict({ type: z.enum(['image', 'file']), mediaType: text, data: text, name: z.string().optional() }),
  ]);
  const input = either(Array.isArray, z.array(part).min(1), text);
  const turnChecks = checks.refine(
    (list) => !list.some((one) => isRecord(one) && one.check === 'sameEffects'),
    "`sameEffects` is about the whole conversation. Put it in the case's own `checks`.",
  );
  const recorded: z.ZodType = z.array(
    strict({
      tool,
      args: fields,
      result: given,
      status: z.enum(['ok', 'error', 'invalid', 'denied', 'interrupted', 'unknown']).optional(),
      threw: z.boolean().optional(),
      ran: z.boolean().optional(),
      path: text.optional(),
      calls: z.lazy(() => recorded).optional(),
    }),
  );
  const decision = z.enum(['allow-once', 'allow-always', 'deny', 'wait']);
  const evalCase = strict({
    version: z.literal(CASE_VERSION, `It must be the number ${CASE_VERSION}.`).optional(),
    name: text,
    description: z.string().optional(),
    input: input.optional(),
    turns: z
      .array(either(isText, text, strict({ input, checks: turnChecks.optional() })))
      .min(1)
      .optional(),
    context: z.unknown().optional(),
    owner: text.optional(),
    stubs: fields.optional(),
    live: z.array(tool).optional(),
    recorded: recorded.optional(),
    varying: z.record(z.string(), z.array(text)).optional(),
    approvals: z
      .array(strict({ ...call, decision, reason: z.string().optional(), edit: fields.optional() }))
      .optional(),
    answers: fields.optional(),
    checks,
  })
    .refine((one) => (one.input === undefined) !== (one.turns === undefined), {
      path: ['input'],
      message: 'A case needs either `input` or `turns`.',
    })
    .refine(({ live = [], stubs = {} }) => !live.some((name) => Object.hasOwn(stubs, name)), {
      path: ['live'],
      message: 'A tool cannot be both live and stubbed.',
    });
  const results = z.record(z.string(), strict({ passed: count, failed: count }));
  return {
    evalCase,
    baseline: strict({
      version: z.literal(BASELINE_VERSION, `It must be the number ${BASELINE_VERSION}.`),
      agents: z.record(z.string(), results),
    }),
  };
}

function check(kind: keyof NonNullable<typeof schemas>, value: unknown, place: string, newest: number): void {
  if (isRecord(value) && typeof value.version === 'number' && value.version > newest) {
    throw new AgentError('newer_format', `${place} has version ${value.version}. Upgrade @x/evals to read it.`);
  }
  schemas ??= createSchemas();
  const { error } = schemas[kind].safeParse(value, { error: missing });
  if (!error) return;
  // A misspelt field also makes the right one missing, and is the better thing to name.
  const { path, message } =
    error.issues.find((one) => one.message.startsWith('There is no field')) ?? error.issues[0] ?? {};
  const field = path?.length ? `${z.core.toDotPath(path)}: ` : '';
  throw new AgentError('invalid_input', `${place}: ${field}${message}`);
}

/** Throws for the first case that is malformed, or that has the name of another. */
export function checkCases(cases: readonly PlacedCase[]): EvalCase[] {
  const places = new Map<string, string>();
  return cases.map(([value, place]) => {
    check('evalCase', value, place, CASE_VERSION);
    const { name } = value as EvalCase;
    const twin = places.get(name);
    if (twin) throw new AgentError('invalid_input', `${place}: name: ${twin} has the same name. Rename one.`);
    places.set(name, place);
    return value as EvalCase;
  });
}

export function checkBaseline(value: unknown, place: string): Baseline {
  check('baseline', value, place, BASELINE_VERSION);
  return value as Baseline;
}
