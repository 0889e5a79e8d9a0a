import type { Tool } from '@x/agent-base';
import { createFiles, type FilesOptions, rootOf } from './files.js';
import { readingTools } from './reading-tools.js';
import { writingTools } from './writing-tools.js';

/** Options of `fsTools`. */
export interface FsToolsOptions extends FilesOptions {
  /** Whether a change asks first. Default true. Reading never asks. */
  readonly needsApproval?: boolean;
}

/** Tools that read, search and change files under `root`. With `readOnly`, only the four that read. */
export function fsTools(options: FsToolsOptions): Tool[] {
  const files = createFiles(options);
  const root = rootOf(options);
  const { readOnly, needsApproval = true } = options;
  return [...readingTools(root, files), ...(readOnly ? [] : writingTools(root, needsApproval))];
}
