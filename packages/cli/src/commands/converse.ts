import { type Agent, AgentError } from '@x/agent-base';
import { type BackgroundJobs, createShell } from '@x/tools-bash';
import type { Launched } from '../agents/launch.js';
import { inheritHeaders, type ModelChoice, presetOf } from '../agents/model.js';
import { attachmentsOf } from '../project/attachments.js';
import { fileReader } from '../project/files.js';
import { pastedOf } from '../project/project.js';
import { maskOf } from '../project/secrets.js';
import { shellOptionsOf } from '../project/shell.js';
import { Conversation } from '../repl/conversation.js';
import { inputHistory } from '../state/history.js';
import { setCurrentSession } from '../state/pointer.js';
import { oneLine } from '../terminal/text.js';
import type { Flags } from './flags.js';

/** Holds a conversation with an agent of the project, until the user leaves. */
export async function converse(launched: Launched, agent: Agent, session: string, flags: Flags): Promise<void> {
  const { project, name, definition, surroundings, permissions, jobs } = launched;
  const { skills, hub } = surroundings;
  let choice: ModelChoice = flags;
  await new Conversation(
    {
      agent,
      name,
      session,
      ...permissions,
      history: inputHistory(project),
      readFile: fileReader(project),
      shell: createShell(shellOptionsOf(project)),
      mask: async (text) => (await maskOf(project).masker())(text),
      attachments: {
        ...attachmentsOf(project),
        paste: async () => (await import('../terminal/desktop.js')).saveClipboardImage(pastedOf(project)),
      },
      get skills() {
        return skills?.skills;
      },
      commands: {
        jobs: { description: 'List background jobs, or: stop ID', run: (args) => runJobs(jobs, args) },
        mcp: {
          description: 'List MCP servers, or: login NAME, logout NAME',
          run: async (args, context) => (await import('../repl/mcp.js')).runMcp(hub, args, context),
        },
        ...definition.commands,
      },
      onSession: (id) => setCurrentSession(project, name, id),
      async withModel(model, url) {
        // An address belongs to its preset: another vendor's key must not be sent there.
        const next = {
          model,
          baseUrl: url ?? (presetOf(choice.model ?? '') === presetOf(model) ? choice.baseUrl : undefined),
        };
        const switched = await launched.create({ ...next, ...inheritHeaders(flags, definition, next) });
        choice = next;
        return switched;
      },
    },
    // Watching starts only now, so that the first prompt does not wait for it.
    { onReady: skills?.watch, beforeLine: skills?.settle },
  ).run();
}

async function runJobs(jobs: BackgroundJobs, args: string): Promise<string> {
  if (args) {
    const job = jobs.list().find(({ id }) => args === `stop ${id}`);
    if (!job) throw new AgentError('invalid_input', 'Say "stop", and then an id from /jobs.');
    await job.stop();
  }
  const rows = jobs.list().map(({ id, ending = 'running', command }) => `${id} (${ending}) ${oneLine(command, 200)}`);
  return rows.join('\n') || 'There are no background jobs.';
}
