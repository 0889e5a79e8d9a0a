export { createFiles, type FileResults, type Files, type FilesOptions } from './files.js';
export type { FilePage, FileRange } from './read.js';
export type { FileFilter, FileMatch, FileSearch } from './search.js';
export { type FsToolsOptions, fsTools } from './tools.js';
export type { FileEntry } from './tree.js';
export { DEFAULT_HIDDEN_FILES } from './visibility.js';
export type { FileChange } from './write.js';
