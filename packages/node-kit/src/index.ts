export { type Checkpoint, type CheckpointFormat, openCheckpoint } from './checkpoint.js';
export { flushDirectory, PRIVATE_DIRECTORY } from './directory.js';
export { isInside } from './is-inside.js';
export {
  appendLines,
  appendLinesDurably,
  type Line,
  type NumberedLine,
  type OpenFile,
  readBytes,
  readLines,
  readLinesBackwards,
} from './lines.js';
export {
  type Access,
  deleteAndUnlock,
  isDeleted,
  type LockedFile,
  lockFile,
  PRIVATE_FILE,
  tryLockFile,
  withLockedFile,
} from './lock.js';
export { withNamedLock } from './named-lock.js';
export { type PooledProcess, type ProcessPool, type ProcessPoolOptions, processPool } from './process-pool.js';
export { groupsUnder, killTree, killWithHost, signalGroup } from './process-tree.js';
export { sha256 } from './sha256.js';
