// server.ts
import { serve } from '@hono/node-server';
import { agentHandler, createRunner } from '@x/agent-works';
import { agent } from './agent.js';

// Stands in for your own sign-in.
const users = new Map([['Bearer ada-token', 'ada']]);

const runner = createRunner(agent);
const handler = agentHandler(runner, {
  authorize(request, id) {
    const user = users.get(request.headers.get('authorization') ?? '');
    // Customers must not approve their own refunds.
    return user ? { session: `${user}:${id}`, owner: user, mayAnswer: () => false } : undefined;
  },
});

const { HOST = '127.0.0.1', PORT = 3000 } = process.env;
const server = serve({ fetch: handler, hostname: HOST, port: Number(PORT) }, () => console.log('Listening.'));
process.once('SIGTERM', () => {
  server.close();
  void runner.stop();
});
await runner.work();
