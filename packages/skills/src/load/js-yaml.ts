let library: typeof import('js-yaml');

/** Not imported sooner, so that a program with no skills on disk does not pay for it at start-up. */
export async function importYaml(): Promise<void> {
  library ??= await import('js-yaml');
}

/** js-yaml, once `importYaml` has resolved. */
export function yaml(): typeof library {
  return library;
}
