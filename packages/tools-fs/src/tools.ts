import type { Tool } from '@x/agent-base';
import { createFiles, type FilesOptions, rootOf } from './files.js';
import { readingTools } from './reading-tools.js';
import { writingTools } from './writing-tools.js';

/** Options of `fsTools`. */
export interface FsToolsOptions extends FilesOptions {
  /** Whether a change asks first. Default true. Reading never asks. */
  readonly needsApproval?: boolean;
  /** Whether `read_file` shows the model a PNG, JPEG, GIF or WebP file. Default false. */
  readonly images?: boolean;
}

/** Tools that read, search and change files under `root`. With `readOnly`, only the four that read. */
export function fsTools(options: FsToolsOptions): Tool[] {
  const files = createFiles(options);
  const root = rootOf(options);
  const { readOnly, needsApproval = true, images = false } = options;
  return [...readingTools(root, files, images), ...(readOnly ? [] : writingTools(root, needsApproval))];
}
