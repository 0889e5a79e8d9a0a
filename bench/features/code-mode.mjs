// CPU for a script and for a nested call, beside pi-durable, eve and the AI SDK. Needs Node 24, and `npm install` in
// ../durable.
import { compare, mapValues, printRatios, printTable } from '../durable/harness.mjs';

const SIZES = { 100: 7, 1000: 3, 10000: 1 };
// eve allows a script 1,024 calls, and pi-durable would take too long.
const peer = { scripts: true, skips: ['script=10000'] };

const runs = await compare(
  {
    'agent-works': { contender: 'agentWorks', scripts: true },
    'agent-works, with a budget and an audit log': { contender: 'agentWorks', scripts: true, addOns: true },
    'pi-durable': { contender: 'piDurable', ...peer },
    eve: { contender: 'eve', ...peer },
    'AI SDK, not durable': { contender: 'aiSdk' },
  },
  [
    { prompt: 'script=1', times: 10, isWarmUp: true },
    { prompt: 'script=100', times: 10, isWarmUp: true },
    { prompt: 'script=1', times: 7, rounds: 3 },
    ...Object.entries(SIZES).map(([size, rounds]) => ({ prompt: `script=${size}`, rounds })),
  ],
);

const rows = mapValues(runs, (ms) => {
  const sizes = Object.keys(SIZES).filter((size) => ms[`script=${size}`]);
  const calls = sizes.map((size) => [`a call of ${size}`, (ms[`script=${size}`] - ms['script=1']) / (size - 1)]);
  return { 'a script': ms['script=1'], ...Object.fromEntries(calls) };
});
console.log('CPU ms. "A script" is a whole run: two requests, and a script of one call.');
printTable(rows);
printRatios(rows, 'agent-works', ['pi-durable', 'eve'], 3);
