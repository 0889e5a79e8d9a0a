// Fans a job out to three children, collects their results as they come, and tears the tree down.
// Offline, it prints: Collected 3 of 3 reports
import { defineTool, textOf } from '@x/agent-base';
import { MultiAgentRuntime } from '@x/multi-agent';
import { z } from 'zod';
import { exampleModel } from './model.js';

const ERRORS = { checkout: 14, search: 0, billing: 3 };

const countErrors = defineTool({
  name: 'count_errors',
  description: "A service's errors in the last hour.",
  input: z.object({ service: z.enum(['checkout', 'search', 'billing']) }),
  annotations: { readOnly: true },
  execute: ({ service }) => `${ERRORS[service]} errors`,
});

const model = exampleModel(({ messages }) => {
  const last = textOf(messages.at(-1)?.content ?? []);
  return messages.length > 1 ? last : { calls: [{ name: 'count_errors', args: { service: last.split(' ').at(-1) } }] };
});

const runtime = new MultiAgentRuntime({ model, tools: [countErrors], taskTimeoutMs: 60_000 });
try {
  const services = Object.keys(ERRORS);
  for (const name of services)
    await runtime.spawn({ name, preset: 'researcher', task: `Report on the service ${name}` });

  let reports = 0;
  for (const _ of services) {
    const result = await runtime.wait();
    console.log(result.path, result.status === 'ok' ? result.text : result);
    if (result.status === 'ok') reports++;
  }
  console.log(`Collected ${reports} of ${services.length} reports`);
} finally {
  await runtime.close();
}
