// Tokens and requests for six jobs, with plain tool calls and with a script. Needs `npm install` in ../durable.
// Both sides are scripted and make no mistake; the plain side puts all the calls that it can into one reply.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { createAgent, defineTool, textOf } from '../../packages/agent-base/dist/index.js';
import { scriptedModel } from '../../packages/agent-base/dist/testing/index.js';
import { codeMode } from '../../packages/code-mode/dist/index.js';

const peer = createRequire(import.meta.resolve('../durable/package.json'));
const { z } = peer('zod');
const encoding = peer('js-tiktoken').getEncoding('o200k_base');

const range = (length, make) => Array.from({ length }, (_, n) => make(n));
const tool = (name, description, input, returns, execute) =>
  defineTool({ name, description, input: z.object(input), returns, execute, maxOutput: 1e6 });
const call = (name, args = {}) => ({ name, args });

const customers = range(500, (id) => ({ id, region: ['north', 'south', 'east', 'west'][id % 4] }));
const orders = range(1500, (id) => ({ id, customer: (id * 7) % 500, cents: 500 + ((id * 7919) % 20_000) }));
const ticket = (id) => ({ id, open: id % 9 === 0, subject: `Cannot export report ${id} as a spreadsheet` });
const log = range(800, (n) => `2026-03-01T10:00:${n % 60} ${n % 200 === 7 ? 'ERROR disk full' : 'INFO served'} #${n}`);
const Ticket = z.object({ id: z.number(), open: z.boolean(), subject: z.string() });
const Order = z.object({ id: z.number(), customer: z.number(), cents: z.number() });
const Customer = z.object({ id: z.number(), region: z.string() });
const getTicket = tool('get_ticket', 'Get a ticket.', { id: z.number() }, Ticket, ({ id }) => ticket(id));

const JOBS = {
  'Join 2,000 records': {
    prompt: 'What is the revenue of the north region, in cents?',
    tools: [
      tool('list_customers', 'List all customers.', {}, z.array(Customer), () => customers),
      tool('list_orders', 'List all orders.', {}, z.array(Order), () => orders),
    ],
    plain: [[call('list_customers'), call('list_orders')]],
    code: `const [customers, orders] = await Promise.all([tools.list_customers({}), tools.list_orders({})]);
const north = new Set(customers.filter((c) => c.region === 'north').map((c) => c.id));
return orders.filter((o) => north.has(o.customer)).reduce((sum, o) => sum + o.cents, 0);`,
    answer: orders.filter(({ customer }) => customer % 4 === 0).reduce((sum, { cents }) => sum + cents, 0),
  },
  'Follow 20 pages': {
    prompt: 'How many tickets are open?',
    tools: [
      tool(
        'list_tickets',
        'List a page of tickets.',
        { cursor: z.string().optional() },
        z.object({ tickets: z.array(Ticket), next: z.string().optional() }),
        ({ cursor = 0 }) => ({
          tickets: range(25, (n) => ticket(Number(cursor) + n)),
          next: cursor < 475 ? String(Number(cursor) + 25) : undefined,
        }),
      ),
    ],
    plain: range(20, (n) => [call('list_tickets', n ? { cursor: String(n * 25) } : {})]),
    code: `let open = 0, cursor;
do {
  const page = await tools.list_tickets({ cursor });
  open += page.tickets.filter((t) => t.open).length;
  cursor = page.next;
} while (cursor);
return open;`,
    answer: 56,
  },
  'Look up 100 records side by side': {
    prompt: 'How many of the tickets 0 to 99 are open?',
    tools: [getTicket],
    plain: [range(100, (id) => call('get_ticket', { id }))],
    code: `const all = await Promise.all(Array.from({ length: 100 }, (_, id) => tools.get_ticket({ id })));
return all.filter((t) => t.open).length;`,
    answer: 12,
  },
  'Copy a log from one tool to another': {
    prompt: 'Attach the log to ticket 9.',
    tools: [
      tool('read_log', 'Read the log.', {}, z.string(), () => log.join('\n')),
      tool('attach', 'Attach a text to a ticket.', { id: z.number(), text: z.string() }, z.string(), () => 'attached'),
    ],
    plain: [[call('read_log')], [call('attach', { id: 9, text: log.join('\n') })]],
    code: 'return tools.attach({ id: 9, text: await tools.read_log({}) });',
    answer: 'attached',
  },
  'Three small calls, each needing the last': {
    prompt: 'Which region ordered the goods of ticket 9?',
    tools: [
      tool('order_of', 'Get the order id of a ticket.', { ticket: z.number() }, z.number(), () => 3),
      tool('get_order', 'Get an order.', { id: z.number() }, Order, ({ id }) => orders[id]),
      tool('get_customer', 'Get a customer.', { id: z.number() }, Customer, ({ id }) => customers[id]),
    ],
    plain: [[call('order_of', { ticket: 9 })], [call('get_order', { id: 3 })], [call('get_customer', { id: 21 })]],
    code: `const order = await tools.get_order({ id: await tools.order_of({ ticket: 9 }) });
return (await tools.get_customer({ id: order.customer })).region;`,
    answer: 'south',
  },
  'One look-up': {
    prompt: 'Is ticket 9 open?',
    tools: [getTicket],
    plain: [[call('get_ticket', { id: 9 })]],
    code: 'return (await tools.get_ticket({ id: 9 })).open;',
    answer: true,
  },
};

const count = (texts) => texts.reduce((sum, text) => sum + encoding.encode(text).length, 0);
const textsOf = ({ content }) => content.map((part) => part.text ?? `${part.name}${part.arguments}`);

async function cost({ prompt, tools, answer }, replies, use) {
  const model = scriptedModel([...replies.map((calls) => ({ calls })), String(answer)]);
  await createAgent({ model, tools, use }).run(prompt);
  const { requests } = model;
  const { messages } = requests.at(-1);
  if (use.length > 0) assert.equal(textOf(messages.at(-1).content), String(answer));
  const sent = requests.flatMap((one) => [
    one.instructions,
    JSON.stringify(one.tools),
    ...one.messages.flatMap(textsOf),
  ]);
  const written = messages.filter(({ role }) => role === 'assistant').flatMap(textsOf);
  return `${count(sent)} in, ${count([...written, String(answer)])} out, ${requests.length} requests`;
}

const rows = {};
for (const [name, job] of Object.entries(JOBS)) {
  const script = [[call('run_code', { code: job.code })]];
  rows[name] = {
    'plain calls': await cost(job, job.plain, []),
    'codeMode()': await cost(job, script, [codeMode()]),
    scriptOnly: await cost(job, script, [codeMode({ scriptOnly: true })]),
  };
}
console.table(rows);
console.log('Target: under 2,000 input tokens for the join.');
