export { checkInteger, checkOptions, checkSessionId } from './checks.js';
export { type Deadline, deadline, type TimeLimit } from './deadline.js';
export { listAll } from './list-all.js';
export { nearestName } from './nearest-name.js';
export { resolveRef } from './resolve-ref.js';
export { backoffMs, retryAfterMs } from './retry.js';
export { type Serial, type SerialBy, serial, serialBy } from './serial.js';
export { startTimer } from './timer.js';
