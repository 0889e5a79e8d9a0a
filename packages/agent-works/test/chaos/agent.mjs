import { join } from 'node:path';
import * as works from '@x/agent-works';
import { seeded } from '../random.mjs';
import { chaoticModel } from './model.mjs';

const { defineTool, sleep } = works;
const input = { type: 'object' };

/** Gives a function that builds an agent with all the middleware, in the order that a seed picks. */
export function agentsIn(world) {
  const { dir, ledger, random, record, mayDie } = world;
  const effect = (name, needsApproval) =>
    defineTool({
      name,
      description: `Do a ${name}.`,
      input,
      needsApproval,
      async execute({ nonce }) {
        mayDie();
        record({ type: 'effect', tool: name, nonce });
        await sleep(random.below(3));
        mayDie();
        return 'Done.';
      },
    });
  const read = defineTool({
    name: 'read',
    description: 'Read a record.',
    input,
    annotations: { readOnly: true },
    execute: ({ nonce, size }) => `id: rec_${nonce} ${'words '.repeat(size / 6)}`,
  });
  const shipping = works.defineSkill({
    name: 'shipping',
    description: 'Ships a version.',
    body: 'Call deploy.',
    tools: [effect('deploy', true)],
  });
  const billing = { description: 'refunds', instructions: 'You refund.', tools: [effect('refund', true), read] };
  const hub = new works.McpHub({ reconnectDelayMs: 1 });
  hub.addServer('bank', { command: process.execPath, args: [join(import.meta.dirname, 'bank.mjs'), ledger] });
  const audit = works.auditLog({ file: join(dir, 'audit.jsonl') });
  const history = works.toolHistory({ file: join(dir, 'calls.jsonl') });
  const store = works.fileStore(join(dir, 'sessions'));

  const create = (order) =>
    works.createAgent({
      model: chaoticModel(world),
      tools: [effect('pay', true), effect('email', false), read],
      store,
      maxToolOutput: 6000,
      use: seeded(order).shuffle([
        works.defaultGuard(),
        works.toolEnforcement({ everyRun: true }),
        works.budget({ tokens: 400_000, toolCalls: 120 }),
        works.compaction(),
        works.pruning({ keep: 2, batch: 3, minTokens: 200 }),
        works.toolSearch({
          threshold: 8,
          always: ['pay', 'email', 'read', 'spawn_agent', 'send_message', 'wait_agent'],
        }),
        works.cacheWatch(),
        works.skills([shipping]),
        hub,
        works.subAgents({ maxDepth: 2, maxConcurrency: 3, childUse: [works.compaction()] }),
        works.handoff({ agents: { billing } }),
        works.openTelemetry(),
        history,
        audit,
      ]),
    });
  return { create, hub, audit };
}
