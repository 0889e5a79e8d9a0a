import { readdir, readFile } from 'node:fs/promises';
import { defineTool } from '@x/agent-base';
import { fsTools } from '@x/tools-fs';
import { z } from 'zod';
import type { AgentDefinition } from '../define-agent.js';
import { DOCS } from '../package-files.js';
import { fileRules } from '../project/files.js';
import { PROVIDED } from '../project/modules.js';
import type { Project } from '../project/project.js';
import { ofProject } from './permissions.js';

const INSTRUCTIONS = `You write agents for the agent-works command.
First read the page "cli" with read_docs, then the pages of whatever you will use. Use no API that you have not read there.
An agent is agents/NAME.ts, whose default export is defineAgent({ … }) from '@x/cli', with its prompt in agents/NAME.prompt.md.
These can be imported without installing anything: ${PROVIDED.join(', ')}. For any other package, tell the user what to install.
Give an agent the fewest tools that do its job. Annotate a tool that changes nothing as readOnly, and give any other needsApproval. Take secrets from the environment.
You cannot run what you write. End by telling the user to read it, then to run \`agent-works trust\`, \`agent-works doctor\` and \`agent-works NAME\`.`;

const readDocs = defineTool({
  name: 'read_docs',
  description: 'Reads a page of the manual of the installed agent-works. Without a page, it lists them.',
  input: z.object({ page: z.string().optional().describe('Such as "cli" or "tools".') }),
  annotations: { readOnly: true },
  async execute({ page }) {
    const pages = (await readdir(DOCS)).map((file) => file.replace(/\.md$/, ''));
    const name = page?.replace(/\.md$/, '');
    if (name && pages.includes(name)) return readFile(new URL(`${name}.md`, DOCS), 'utf8');
    return `${name ? `There is no page "${name}". ` : ''}The pages: ${pages.join(', ')}.`;
  },
});

export function creator(project: Project): AgentDefinition {
  return { instructions: INSTRUCTIONS, tools: [readDocs, ...ofProject(project, fsTools(fileRules(project)))] };
}
