// One worker of the chaos test. After SIGTERM it must exit by itself.
import { chaosRunner } from './chaos-agent.mjs';

const runner = chaosRunner(JSON.parse(process.argv[2]));
process.once('SIGTERM', runner.stop);
const working = runner.work();
console.log('working');
await working;
