// Makes calls under a history or an audit log, in a process of its own, and never closes it.
import { setImmediate } from 'node:timers/promises';
import { callTool, defineTool } from '@x/agent-base';
import { tryLockFile } from '@x/node-kit';
import { auditLog, toolHistory } from '../dist/index.js';

const { audit, calls, name, unprivileged, exits, ...options } = JSON.parse(process.argv[2]);
if (unprivileged && process.getuid() === 0) {
  // Root may write anywhere. The library is loaded first, since the checkout may be private.
  await tryLockFile(`${options.file}.missing`, 'read');
  process.setuid(65534);
}
const log = audit ? auditLog(options) : toolHistory({ ...options, onError: ({ message }) => console.log(message) });
const tool = defineTool({ name, description: 'Count.', input: { type: 'object' }, execute: ({ n }) => n });
for (let n = 0; n < calls; n++) {
  const { status } = await callTool(tool, { n }, { use: [log] });
  if (status !== 'ok') process.exit(1);
  await setImmediate();
}
if (exits) process.exit(0);
if (unprivileged) console.log(`recent: ${(await log.recent()).length}`);
