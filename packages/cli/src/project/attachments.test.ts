import { textOf } from '@x/agent-base';
import { expect, test } from 'vitest';
import { world } from '../../test/world.js';
import { attachmentsOf } from './attachments.js';
import { openProject } from './project.js';

test("a directory's listing names what it hides", async (context) => {
  const { folder, home } = await world(context, { 'app/.env': 'A=1', 'app/.env.example': 'A=' });
  const parts = await attachmentsOf(openProject(folder, home)).attach('See @app', () => {});
  expect(textOf(parts)).toContain('app/.env.example\napp/.env (off limits)');
});
