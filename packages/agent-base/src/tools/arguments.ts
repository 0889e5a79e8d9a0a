import type { JsonSchema } from '../json.js';
import { mendSlips } from '../schema/mend.js';
import { type Schema, toJsonSchema, type Validation, validate } from './schema.js';

interface Described {
  readonly input: Schema;
  readonly jsonSchema?: JsonSchema;
}

/** Checks what a model wrote as a call's arguments, and mends `null` for absent and JSON as text. */
export async function validateArguments(tool: Described, args: unknown): Promise<Validation<unknown>> {
  // Nulls are dropped first, because a schema that coerces would take one for zero or for 1970.
  const [first, second] = hasNull(args) ? [mended(tool, args), args] : [args];
  const checked = await validate(tool.input, first);
  if (!checked.issues) return checked;
  const other = second ?? mended(tool, args);
  if (JSON.stringify(other) === JSON.stringify(first)) return checked;
  const again = await validate(tool.input, other);
  // The issues of the mended form are the ones that the model must correct.
  return again.issues && second ? checked : again;
}

function mended({ input, jsonSchema }: Described, args: unknown): unknown {
  try {
    return mendSlips(args, jsonSchema ?? toJsonSchema(input));
  } catch {
    // A schema with no JSON Schema form can still validate.
    return args;
  }
}

function hasNull(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === null;
  if (Array.isArray(value)) return value.some(hasNull);
  for (const key in value) if (hasNull(value[key as keyof object])) return true;
  return false;
}
