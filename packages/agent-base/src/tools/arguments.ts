import { type Validation, validate } from './schema.js';
import type { Tool } from './tool.js';

/** Checks what a model wrote as a call's arguments. */
export function validateArguments(
  tool: Pick<Tool, 'input' | 'jsonSchema'>,
  args: unknown,
): Promise<Validation<unknown>> {
  return validate(tool.input, args);
}
