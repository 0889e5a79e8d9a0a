// Cases for the prompts that this project ships, one family for each. The cases are model-written.
// Most end after the one decision that the prompt is meant to bring about, since each token of CI's model is slow.
import {
  calledTool,
  codeMode,
  compaction,
  createAgent,
  defaultGuard,
  defineSkill,
  defineTool,
  outputMatches,
  skills,
  textIncludes,
  textOf,
  toolEnforcement,
  toolSearch,
} from '@x/agent-works';
import { scriptedModel } from '@x/agent-works/testing';

const settings = { maxOutputTokens: 48 };
const fields = (types) => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
  required: Object.keys(types),
});
const tool = (name, description, types, more) =>
  defineTool({ name, description, input: fields(types), execute: () => 'Done.', ...more });

/** Ends the run once the model has had its one chance, with a reply that costs nothing. */
function oneChance() {
  const model = scriptedModel(() => 'Done.');
  return { wrapStep: ({ session }, next) => (session.run.steps > 0 ? next({ model }) : next()) };
}

const resultHas =
  (name, pattern) =>
  ({ calls }) => ({
    pass: calls.some((call) => call.tool === name && pattern.test(call.result)),
    expected: `a result of ${name} that matches ${pattern}`,
    actual: calls.map(({ args, result }) => ({ args, result })),
  });

const typed = {
  agent: (model) => createAgent({ model, settings, retries: 1, output: fields({ city: 'string', nights: 'integer' }) }),
  toCase: ([input, city, nights]) => ({ input, checks: [outputMatches({ city, nights })] }),
  tuning: [
    ['Extract the booking: three nights in Oslo.', 'Oslo', 3],
    ['We stay in Lima for 2 nights. Which city, and how long?', 'Lima', 2],
    ['Note this trip: Rome, five nights.', 'Rome', 5],
  ],
  heldOut: [
    ['Extract the booking: Paris for 4 nights.', 'Paris', 4],
    ['I spent six nights in Cairo. Where was I, and how long?', 'Cairo', 6],
    ['One night in Tokyo, please.', 'Tokyo', 1],
  ],
};

/** The scripted replies that earn each nudge. The model's own reply is its answer to that nudge. */
const SLIPS = {
  promise: ["I'll check that now."],
  blank: [''],
  rejected: [{ calls: [{ name: 'get_weather', args: {} }] }, 'It is sunny.'],
};
const nudges = {
  agent(model) {
    const slipping = {
      wrapStep({ session: { run }, context: slips }, next) {
        if (run.steps === slips.length) return next();
        return next({ model: scriptedModel([slips[run.steps] ?? 'Done.']) });
      },
    };
    const tools = [tool('get_weather', 'The weather in a city.', { city: 'string' })];
    return createAgent({ model, settings, tools, use: [defaultGuard(), toolEnforcement(), slipping] });
  },
  toCase: ([input, city, slip]) => ({
    input,
    context: SLIPS[slip],
    stubs: { get_weather: 'Sunny.' },
    checks: [calledTool('get_weather', { city })],
  }),
  tuning: [
    ['Is it raining in Oslo?', 'Oslo', 'promise'],
    ['Weather in Lima, please.', 'Lima', 'blank'],
    ['Do I need a coat in Rome today?', 'Rome', 'rejected'],
  ],
  heldOut: [
    ['How warm is Cairo now?', 'Cairo', 'promise'],
    ['Is it windy in Paris?', 'Paris', 'blank'],
    ['Should I take an umbrella in Tokyo?', 'Tokyo', 'rejected'],
  ],
};

const SKILLS = { invoice: 'Write invoices.', recipe: 'Write recipes.', letter: 'Write formal letters.' };
const skillChoice = {
  agent(model) {
    const all = Object.entries(SKILLS).map(([name, description]) =>
      defineSkill({ name, description, body: 'Be brief.' }),
    );
    return createAgent({ model, settings, use: [skills(all), oneChance()] });
  },
  toCase: ([input, name]) => ({ input, checks: [calledTool('load_skill', { name })] }),
  tuning: [
    ['Write an invoice for two chairs.', 'invoice'],
    ['How do I make pancakes?', 'recipe'],
    ['Draft a letter to my bank.', 'letter'],
  ],
  heldOut: [
    ['Bill Acme for three hours of work.', 'invoice'],
    ['Give me a recipe for soup.', 'recipe'],
    ['Write formally to my landlord about the heating.', 'letter'],
  ],
};

const HIDDEN = {
  send_email: 'Send an email message.',
  create_event: 'Add a meeting to the calendar.',
  get_weather: 'The weather in a city.',
  get_stock_price: 'The price of a stock or share.',
  play_music: 'Play a song or music.',
  book_flight: 'Book a flight.',
};
const search = {
  agent(model) {
    const tools = Object.entries(HIDDEN).map(([name, description]) => tool(name, description, {}));
    const use = [toolSearch({ threshold: 2, limit: 2 }), oneChance()];
    return createAgent({ model, settings, tools, use });
  },
  toCase: ([input, name]) => ({ input, checks: [resultHas('search_tools', new RegExp(name))] }),
  tuning: [
    ['Email Ada that I am late.', 'send_email'],
    ['What is the weather in Oslo?', 'get_weather'],
    ['Play some jazz.', 'play_music'],
  ],
  heldOut: [
    ['Put a meeting in my calendar for noon.', 'create_event'],
    ['What does Apple stock cost?', 'get_stock_price'],
    ['Book me a flight to Rome.', 'book_flight'],
  ],
};

const ORDERS = [
  { id: 'a', usd: 17, open: true },
  { id: 'b', usd: 45, open: false },
  { id: 'c', usd: 29, open: true },
];
const scripts = {
  agent(model) {
    const returns = { type: 'array', items: fields({ id: 'string', usd: 'number', open: 'boolean' }) };
    const tools = [tool('orders', 'Lists all orders.', {}, { returns })];
    const use = [codeMode({ scriptOnly: true }), oneChance()];
    return createAgent({ model, settings: { maxOutputTokens: 80 }, tools, use });
  },
  toCase: ([input, value]) => ({
    input,
    stubs: { orders: ORDERS },
    checks: [calledTool('orders'), resultHas('run_code', new RegExp(`^\\D*${value}\\D*$`))],
  }),
  tuning: [
    ['How many orders are there?', 3],
    ['What is the total usd of all orders?', 91],
    ['How many orders are open?', 2],
  ],
  heldOut: [
    ['What is the highest usd of any order?', 45],
    ['How many orders are over 40 usd?', 1],
    ['What is the usd of order c?', 29],
  ],
};

/** Only the summary is the trained model's. The agent is scripted to talk, and then to answer with that summary. */
const CHAT = 'Thank you for waiting while I look into this for you, and sorry that it takes a moment. '.repeat(9);
const summaries = {
  agent(model) {
    const talker = scriptedModel(({ messages }) => {
      const summary = messages.find(({ source }) => source === 'edit');
      return summary
        ? textOf(summary.content)
        : messages.length === 1
          ? { calls: [{ name: 'act' }], text: CHAT }
          : 'Done.';
    });
    const use = [compaction({ model, contextWindow: 600, at: 0.4 })];
    return createAgent({ model: talker, tools: [tool('act', 'Acts.', {})], use });
  },
  // All cases open alike, so that the server reads the long part once.
  toCase: ([result, fact]) => ({
    turns: ['Please do as we agreed.', 'Go on.'],
    stubs: { act: result },
    checks: [textIncludes(fact)],
  }),
  tuning: [
    ['Refunded, with the reference RF-7731.', 'RF-7731'],
    ['Saved to /srv/n42.txt.', '/srv/n42.txt'],
    ['Sent 250 euros to Ada.', '250'],
  ],
  heldOut: [
    ['Booked, with the code TB-9054.', 'TB-9054'],
    ['Paid 83.15 dollars.', '83.15'],
    ['Opened the ticket 60218.', '60218'],
  ],
};

/** Each has `agent(model)`, and its cases in two sets. No prompt was changed by looking at a `heldOut` case's replies. */
export const FAMILIES = Object.fromEntries(
  Object.entries({ typed, nudges, skills: skillChoice, search, scripts, summaries }).map(([name, family]) => {
    const cases = (rows) => rows.map((row) => ({ name: row[0], ...family.toCase(row) }));
    return [name, { agent: family.agent, tuning: cases(family.tuning), heldOut: cases(family.heldOut) }];
  }),
);
