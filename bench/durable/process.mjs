// One contender's process. It answers each `{ prompt, times }` with the CPU milliseconds of each run, threads included.
import { CONTENDERS } from './contenders.mjs';

const setup = JSON.parse(process.argv[2]);
const run = await CONTENDERS[setup.contender](setup);

process.on('disconnect', () => process.exit());
process.on('message', async ({ prompt, times }) => {
  const samples = [];
  for (let n = 0; n < times; n++) {
    const from = process.cpuUsage();
    await run(prompt);
    const { user, system } = process.cpuUsage(from);
    samples.push((user + system) / 1000);
  }
  process.send(samples);
});
process.send('ready');
