// The program that the official conformance suite tests. It uses the hub's public API and nothing else.
import { ClientCredentialsProvider, PrivateKeyJwtProvider } from '@modelcontextprotocol/client';
import { McpHub } from '../dist/index.js';

const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT } = process.env;
const context = JSON.parse(MCP_CONFORMANCE_CONTEXT ?? '{}');

const hub = new McpHub({
  onElicit: () => ({ action: 'accept', content: scenario.startsWith('elicitation') ? {} : { confirmed: true } }),
  oauth: {
    redirectUrl: 'http://127.0.0.1:3000/callback',
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
    // The mock consents at once, so a browser would only follow this redirect.
    authorize: async ({ url }) => (await fetch(url, { redirect: 'manual' })).headers.get('location'),
  },
}).addServer('mock', {
  url: process.argv.at(-1),
  authProvider: scenario.startsWith('auth/client-credentials') ? machineCredentials(context) : undefined,
  oauth: { clientId: context.client_id, clientSecret: context.client_secret },
});

try {
  const [{ state, error }] = await hub.connectAll();
  if (state !== 'ready') throw new Error(error);
  const [{ tools, resources, prompts }] = await hub.discoverAll();
  const calls = context.toolCalls ?? tools.map((tool) => ({ name: tool.name, arguments: sampleArguments(tool) }));
  if (scenario === 'json-schema-2020-12-preservation') {
    const { inputSchema: schema } = tools.find(({ name }) => name === 'json_schema_2020_12_tool');
    await hub.callTool('mock', 'json_schema_echo', { schema });
  } else if (scenario !== 'json-schema-ref-no-deref') {
    for (const call of calls) await hub.callTool('mock', call.name, call.arguments).catch(unlessMalformedOnPurpose);
  }
  for (const { uri } of resources) await hub.readResource('mock', uri);
  for (const { name } of prompts) await hub.getPrompt('mock', name);
} finally {
  await hub.close();
}

function machineCredentials({
  client_id: clientId,
  client_secret: clientSecret,
  private_key_pem: privateKey,
  signing_algorithm: algorithm,
}) {
  return privateKey
    ? new PrivateKeyJwtProvider({ clientId, privateKey, algorithm })
    : new ClientCredentialsProvider({ clientId, clientSecret });
}

function sampleArguments({ inputSchema: { properties = {} } }) {
  const samples = { number: 2, integer: 2, boolean: true };
  return Object.fromEntries(Object.entries(properties).map(([name, { type }]) => [name, samples[type] ?? 'text']));
}

function unlessMalformedOnPurpose(error) {
  if (!error.message.includes('missing required resultType')) throw error;
}
