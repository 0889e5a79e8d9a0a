import { z } from 'zod';

/** A string of limited length. The limit stays out of the JSON Schema, where it overflows llama.cpp's grammar. */
export function shortString(most = 4096): z.ZodString {
  return z.string().refine((text) => text.length <= most, `Too long: give at most ${most} characters.`);
}
