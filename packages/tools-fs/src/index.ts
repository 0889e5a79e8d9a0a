export {
  type CheckpointOptions,
  type Checkpoints,
  checkpoints,
  type SessionChanges,
} from './checkpoints/checkpoints.js';
export type { ChangedFile, Undone } from './checkpoints/undo.js';
export { createFiles, type FileResults, type Files, type FilesOptions } from './files.js';
export type { FileFilter } from './find-files.js';
export { isImageName, readImage } from './image.js';
export type { FileOmission, OmissionReason } from './omissions.js';
export { previewChange } from './preview.js';
export type { FilePage, FileRange } from './read.js';
export type { FileMatch, FileSearch } from './search.js';
export { type FsToolsOptions, fsTools } from './tools.js';
export type { FileEntry } from './tree.js';
export { DEFAULT_HIDDEN_FILES } from './visibility.js';
export type { FileChange, WriteOptions } from './write.js';
