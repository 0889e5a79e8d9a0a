import { readFile } from 'node:fs/promises';
import { serve } from '@hono/node-server';
import { chatHandler } from '@x/ai-sdk';
import { build } from 'esbuild';
import { Hono } from 'hono';
import { setCookie } from 'hono/cookie';
import { parse } from 'hono/utils/cookie';
import { agent } from './agent.js';
import { ordersOf } from './shop.js';

/** Stands in for your sign-in. Here anyone may be either customer, so the server listens on loopback only. */
function customerOf(request: Request): string | undefined {
  const { customer = '' } = parse(request.headers.get('cookie') ?? '');
  return ['ada', 'ben'].includes(customer) ? customer : undefined;
}

const chat = chatHandler(agent, {
  authorize(request, chatId) {
    const customer = customerOf(request);
    // A page that still shows another customer must not write into this one's chat.
    if (!customer || (request.headers.get('x-customer') ?? customer) !== customer) return undefined;
    // The customer is part of the session's id, so no chat id leads to another customer's session.
    return { session: `${customer}:${chatId}`, owner: customer, context: { customer } };
  },
});

const page = await readFile(new URL('index.html', import.meta.url), 'utf8');
const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['app.tsx'],
  bundle: true,
  minify: true,
  format: 'esm',
  write: false,
});

const app = new Hono()
  .get('/', (c) => c.html(page))
  .get('/app.js', (c) => c.body(outputFiles[0]?.text ?? '', 200, { 'content-type': 'text/javascript' }))
  .get('/api/me', async (c) => {
    const customer = customerOf(c.req.raw);
    return c.json(customer ? { customer, orders: await ordersOf(customer) } : null, 200, {
      'cache-control': 'no-store',
    });
  })
  .post('/sign-in/:customer', (c) => {
    setCookie(c, 'customer', c.req.param('customer'), { httpOnly: true, sameSite: 'Lax' });
    return c.redirect(`/${new URL(c.req.url).search}`, 303);
  })
  .all('/api/chat/*', (c) => chat(c.req.raw));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT || 3000) }, ({ port }) =>
  console.log(`Open http://127.0.0.1:${port}`),
);
