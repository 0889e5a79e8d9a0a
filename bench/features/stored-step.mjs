// CPU for a stored step whose tool has an effect, beside pi-durable, eve and Mastra. Needs Node 24, and `npm install` in
// ../durable. With DATABASE_URL, which must name 127.0.0.1 and be free to fill, it measures Postgres too.
import { compare, mapValues, printRatios, printTable } from '../durable/harness.mjs';

const database = process.env.DATABASE_URL;
const onDisk = {
  'agent-works, files': { contender: 'agentWorks' },
  'pi-durable, SQLite': { contender: 'piDurable' },
  'eve, local world': { contender: 'eve' },
  'Mastra, LibSQL': { contender: 'mastra' },
  'Mastra with checkpoints, LibSQL': { contender: 'mastra', checkpoints: true },
};
const onPostgres = {
  'agent-works, Postgres': { contender: 'agentWorks', database },
  'Mastra, Postgres': { contender: 'mastra', database },
  'Mastra with checkpoints, Postgres': { contender: 'mastra', database, checkpoints: true },
};

const floors = {
  'A bare loop, file': { contender: 'bare' },
  ...(database && { 'A bare loop, Postgres': { contender: 'bare', database } }),
};

const runs = await compare({ ...onDisk, ...(database && onPostgres), ...floors }, [
  { prompt: 'steps=3', times: 10, isWarmUp: true },
  { prompt: 'steps=50', times: 2, isWarmUp: true },
  { prompt: 'steps=3', times: 5, rounds: 3 },
  { prompt: 'steps=50', rounds: 3 },
]);

const rows = mapValues(runs, (ms) => ({ 'a step of 3': ms['steps=3'] / 3, 'a step of 50': ms['steps=50'] / 50 }));
console.log("CPU ms of the agent's process: a whole conversation with its last reply, divided by its calls.");
printTable(rows);
for (const [own, ...peers] of [onDisk, onPostgres].map(Object.keys)) printRatios(rows, own, peers, 10);
