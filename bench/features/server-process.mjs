// One server of server.mjs. It sends its port, and answers each message with its CPU time and memory.
import { serve } from '@hono/node-server';
import { z } from 'zod';

const [name, directory, baseURL] = process.argv.slice(2);
const input = z.object({ order: z.string() });
const look = { description: 'Looks an order up.', execute: ({ order }) => ({ order, status: 'delivered' }) };
const instructions = 'You are a support desk.';

async function ours(works) {
  const from = (path) => import(`../../packages/${path}.js`);
  const [
    { createAgent, defineTool },
    { resolveModel },
    { createRunner },
    { agentHandler },
    { fileStore, postgresStore },
  ] = await Promise.all(
    [
      'agent-base/dist/index',
      'agent-base/dist/providers/index',
      'runner/dist/index',
      'server/dist/index',
      'sessions/dist/index',
    ].map(from),
  );
  const model = resolveModel('compatible/bench', { baseURL });
  const tools = [defineTool({ name: 'look', input, ...look })];
  const { DATABASE_URL } = process.env;
  const store = !works && DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore(directory);
  const runner = createRunner(createAgent({ model, instructions, tools, store }));
  if (works) runner.work();
  return agentHandler(runner, { authorize: (_, session) => ({ session, owner: session }) });
}

async function mastra() {
  const [{ Mastra }, { Agent }, { createTool }, { MastraServer }, { LibSQLStore }, { Memory }, { Hono }] =
    await Promise.all(
      [
        '@mastra/core',
        '@mastra/core/agent',
        '@mastra/core/tools',
        '@mastra/hono',
        '@mastra/libsql',
        '@mastra/memory',
        'hono',
      ].map((name) => import(name)),
    );
  const model = { id: 'bench/bench', url: baseURL, apiKey: 'none' };
  const tools = { look: createTool({ id: 'look', inputSchema: input, ...look }) };
  const bench = new Agent({ id: 'bench', name: 'bench', instructions, model, tools, memory: new Memory() });
  const storage = new LibSQLStore({ id: 'bench', url: `file:${directory}/mastra.db` });
  const app = new Hono();
  await new MastraServer({ app, mastra: new Mastra({ agents: { bench }, storage, logger: false }) }).init();
  return app.fetch;
}

function bare() {
  const start = (controller) => controller.enqueue(Buffer.from(': open\n\n'));
  return () => new Response(new ReadableStream({ start }), { headers: { 'content-type': 'text/event-stream' } });
}

const fetch = await ({ mastra, bare }[name]?.() ?? ours(name === 'agent-works'));
serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(port));
process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, mb: process.memoryUsage.rss() / 1e6 });
});
