import assert from 'node:assert/strict';
import { auditLog, toolHistory } from '@x/telemetry';
import { add, call } from './call.js';

const history = toolHistory({ file: 'logs/calls.jsonl' });
await call({ tools: [add], use: [history, auditLog({ file: 'logs/audit.jsonl' })] }, 'add', { a: 19, b: 23 });
assert.match(JSON.stringify(await history.recent({ limit: 1 })), /"add"/);
