import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createRunner, waitTools } from '@x/runner';

const model = scriptedModel([{ calls: [{ name: 'wait_for_event', args: { name: 'paid' } }] }, 'Shipped.']);
const runner = createRunner(createAgent({ model, tools: waitTools() }));
await runner.start('Ship it once it is paid.', { session: 'order' });
await runner.send('order', 'paid');
await runner.schedule('report', { cron: '0 9 * * *', timezone: 'Europe/Oslo', input: 'Report.' });
await runner.unschedule('report');
const working = runner.work();
for await (const event of runner.subscribe('order')) {
  if (event.type === 'run-finished' && event.outcome !== 'paused') break;
}
assert.equal((await runner.join('order')).text, 'Shipped.');
await runner.stop();
await working;
