// A SKILL.md folder and a skill in code. The model sees their descriptions, and loads the one that it needs.
// Offline, it prints: Refunded order 1042
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { defineSkill, loadSkills, skills } from '@x/skills';
import { z } from 'zod';
import { exampleModel } from './model.js';

const directory = await mkdtemp(join(tmpdir(), 'skills-'));
await mkdir(join(directory, 'complaints'));
await writeFile(
  join(directory, 'complaints', 'SKILL.md'),
  `---
name: complaints
description: Answers an unhappy customer. Use when: an order was late or damaged.
---
Apologise once. If the goods are damaged, use the refunds skill.`,
);

const refunds = defineSkill({
  name: 'refunds',
  description: 'Refunds an order.',
  body: 'Refund the whole order, then tell the customer its number.',
  tools: [
    defineTool({
      name: 'refund_order',
      description: 'Refund an order in full.',
      input: z.object({ order: z.int() }),
      execute: ({ order }) => `Refunded order ${order}`,
    }),
  ],
});

const onDisk = await loadSkills([directory]);
for (const { severity, code } of onDisk.problems) console.log(severity, code);

const model = exampleModel([
  { calls: [{ name: 'load_skill', args: { name: 'complaints' } }] },
  { calls: [{ name: 'load_skill', args: { name: 'refunds' } }] },
  { calls: [{ name: 'refund_order', args: { order: 1042 } }] },
  ({ messages }) => textOf(messages.at(-1)?.content ?? []),
]);
const withSkills = skills([onDisk, refunds]);
const result = await createAgent({ model, use: [withSkills] }).run('Order 1042 arrived broken.');

console.log('Loaded:', [...withSkills.usage().keys()].join(', '));
if (result.status === 'completed') console.log(result.text);
await rm(directory, { recursive: true });
