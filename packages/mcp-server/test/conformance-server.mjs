// The fixtures that the official conformance suite calls, built with the public API alone. Usage: PORT
import { setTimeout as sleep } from 'node:timers/promises';
import { toolResult } from '@x/agent-base';
import { z } from 'zod';
import { McpServerBuilder } from '../dist/index.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
const image = { type: 'image', mediaType: 'image/png', data: PIXEL };
const file = (name, mediaType, text) => ({ type: 'file', name, mediaType, data: btoa(text) });
const tool = (name, execute, input = z.object({})) => ({ name, description: `The fixture ${name}.`, input, execute });
const prompt = (name, get, input) => ({ name, description: `The fixture ${name}.`, input, get });
const resource = (uri, mimeType, read) => ({ uri, name: uri, description: 'A fixture.', mimeType, read });

const form = (message, properties, required = Object.keys(properties)) => ({
  kind: 'elicitation',
  payload: { message, requestedSchema: { type: 'object', properties, required } },
});
const sample = (text) => ({
  kind: 'sampling',
  payload: { messages: [{ role: 'user', content: { type: 'text', text } }], maxTokens: 100 },
});
const string = { type: 'string' };
const askName = form('What is your name?', { name: string });
const askOk = form('Please confirm', { ok: { type: 'boolean' } });
const roots = { kind: 'roots' };
const options = ['option1', 'option2', 'option3'];
const titled = [1, 2, 3].map((n) => ({ const: `value${n}`, title: `Choice ${n}` }));

/** Asks each round's questions in turn, and then reports every answer. */
const asking =
  (...rounds) =>
  (_, { answers, ask }) => {
    const open = rounds.find((round) => Object.keys(round).some((key) => !answers.has(key)));
    if (!open) return `state-ok: ${JSON.stringify([...answers.values()])}`;
    for (const [key, question] of Object.entries(open)) ask(key, question);
  };

async function logThrice(_, { context }) {
  for (const line of ['Tool execution started', 'Tool processing data', 'Tool execution completed']) {
    context.log('info', line);
    await sleep(50);
  }
  return 'Logged.';
}

function announce() {
  server.setTools(tools);
  return 'Announced.';
}

const tools = [
  tool('test_simple_text', () => 'This is a simple text response for testing.'),
  tool('test_image_content', () => toolResult([image])),
  tool('test_audio_content', () => toolResult([file('sound', 'audio/wav', 'RIFF')])),
  tool('test_embedded_resource', () => toolResult([file('test://embedded-resource', 'text/plain', 'Embedded.')])),
  tool('test_multiple_content_types', () =>
    toolResult([{ type: 'text', text: 'Three:' }, image, file('test://mixed', 'application/json', '{}')]),
  ),
  tool('test_error_handling', () => Promise.reject(new Error('This tool always fails.'))),
  tool('test_tool_with_logging', logThrice),
  tool('test_logging_tool', logThrice),
  tool('test_tool_with_progress', async (_, call) => {
    for (const progress of [0, 50, 100]) {
      call.progress({ progress, total: 100 });
      await sleep(50);
    }
    return 'Done.';
  }),
  tool(
    'test_sampling',
    (args, call) => asking({ reply: sample(args.prompt) })(args, call),
    z.object({ prompt: z.string() }),
  ),
  tool(
    'test_elicitation',
    (args, call) => asking({ user: form(args.message, { username: string, email: string }) })(args, call),
    z.object({ message: z.string() }),
  ),
  tool(
    'test_elicitation_sep1034_defaults',
    asking({
      details: form(
        'Check these.',
        {
          name: { type: 'string', default: 'John Doe' },
          age: { type: 'integer', default: 30 },
          score: { type: 'number', default: 95.5 },
          status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
          verified: { type: 'boolean', default: true },
        },
        [],
      ),
    }),
  ),
  tool(
    'test_elicitation_sep1330_enums',
    asking({
      choices: form('Choose.', {
        untitledSingle: { type: 'string', enum: options },
        titledSingle: { type: 'string', oneOf: titled },
        legacyEnum: { type: 'string', enum: ['opt1', 'opt2', 'opt3'], enumNames: ['One', 'Two', 'Three'] },
        untitledMulti: { type: 'array', items: { type: 'string', enum: options } },
        titledMulti: { type: 'array', items: { anyOf: titled } },
      }),
    }),
  ),
  tool('json_schema_2020_12_tool', () => 'Valid.', {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { street: string, city: string } } },
    properties: {
      name: string,
      address: { $ref: '#/$defs/address' },
      contactMethod: string,
      phone: string,
      email: string,
    },
    allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
    if: { properties: { contactMethod: { const: 'phone' } }, required: ['contactMethod'] },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: { required: ['phone'] },
    else: { required: ['email'] },
    additionalProperties: false,
  }),
  tool('test_missing_capability', asking({ reply: sample('Hello') })),
  tool('test_streaming_elicitation', asking({ user_name: askName })),
  tool('test_trigger_tool_change', announce),
  tool('test_trigger_prompt_change', announce),
  tool('test_headers', ({ region }) => region, z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) })),
  tool('test_input_required_result_elicitation', asking({ user_name: askName })),
  tool('test_input_required_result_sampling', asking({ capital_question: sample('What is the capital of France?') })),
  tool('test_input_required_result_list_roots', asking({ client_roots: roots })),
  tool('test_input_required_result_request_state', asking({ confirm: askOk })),
  tool('test_input_required_result_tampered_state', asking({ confirm: askOk })),
  tool(
    'test_input_required_result_multiple_inputs',
    asking({ user_name: askName, greeting: sample('Generate a greeting'), client_roots: roots }),
  ),
  tool(
    'test_input_required_result_multi_round',
    asking({ step1: askName }, { step2: form('Colour?', { color: string }) }),
  ),
  tool('test_input_required_result_capabilities', (args, call) =>
    asking(call.context.capabilities.elicitation ? { user_name: askName } : { greeting: sample('Hello') })(args, call),
  ),
];

const server = await new McpServerBuilder({ name: 'conformance' })
  .withTools(tools)
  .withPrompts([
    prompt('test_simple_prompt', () => 'This is a simple prompt for testing.'),
    prompt(
      'test_prompt_with_arguments',
      ({ arg1, arg2 }) => `Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`,
      z.object({ arg1: z.string(), arg2: z.string() }),
    ),
    prompt(
      'test_prompt_with_embedded_resource',
      ({ resourceUri }) => [{ role: 'user', content: [file(resourceUri, 'text/plain', 'Embedded.')] }],
      z.object({ resourceUri: z.string() }),
    ),
    prompt('test_prompt_with_image', () => [
      { role: 'user', content: [image, { type: 'text', text: 'Describe it.' }] },
    ]),
    prompt('test_input_required_result_prompt', asking({ user_context: form('Which context?', { context: string }) })),
  ])
  .withResources([
    resource('test://static-text', 'text/plain', () => 'This is the content of the static text resource.'),
    resource('test://static-binary', 'image/png', () => Buffer.from(PIXEL, 'base64')),
    resource('test://watched-resource', 'text/plain', () => 'Watched.'),
    resource('test://template/{id}/data', 'application/json', ({ id }) => ({ id, data: `Data for ID: ${id}` })),
  ])
  .startOn(Number(process.argv[2]));
