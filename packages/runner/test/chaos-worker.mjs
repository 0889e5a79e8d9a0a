// One worker of the chaos test. After SIGTERM it must exit by itself.
import { validate } from '@x/agent-base';
import { chaosRunner } from './chaos-agent.mjs';

const runner = chaosRunner(JSON.parse(process.argv[2]));
// Loaded now, so that a worker's short life is spent on runs.
await validate({ type: 'object' }, {});
process.once('SIGTERM', runner.stop);
const working = runner.work();
console.log('working');
await working;
