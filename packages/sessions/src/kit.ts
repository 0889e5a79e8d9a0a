export { checkNames } from './errors.js';
export { recordFolder, recordId, recordSource, sourceTag } from './indexing/owned.js';
export { digestOf } from './indexing/query.js';
export { mapFew } from './indexing/scan.js';
export { FORK_NOTE } from './indexing/state.js';
export { existingSessions, followOwner, listRecords, type OwnerChanges } from './owned.js';
export { keyOf, tablesOf } from './postgres/tables.js';
