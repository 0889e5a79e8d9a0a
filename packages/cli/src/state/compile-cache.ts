import { existsSync } from 'node:fs';
import module from 'node:module';
import { isAbsolute, join } from 'node:path';
import { stateHome } from './home.js';

/** Lets Node 22 and later keep compiled modules: in the user's own folder, since a shared one could be given code. */
export function useCompileCache(): void {
  const home = stateHome();
  const { enableCompileCache } = module as { enableCompileCache?(directory: string): unknown };
  if (isAbsolute(home) && existsSync(home)) enableCompileCache?.(join(home, 'cache', 'compiled'));
}
