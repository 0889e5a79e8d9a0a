import { join } from 'node:path';
import type { JsonObject, Tool } from '@x/agent-base';
import { type Grant, type GrantRequest, type Grants, grants } from '@x/guard';
import { isInside } from '@x/node-kit';
import type { CommandReview } from '@x/tools-bash';
import { type Checkpoints, checkpoints } from '@x/tools-fs';
import { fileRules } from '../project/files.js';
import { type Project, reachOf, stateNames } from '../project/project.js';
import { shellOptionsOf } from '../project/shell.js';
import { grantStore } from '../state/grants.js';
import { userHome } from '../state/home.js';

const EDITORS = ['write_file', 'edit_file', 'append_file', 'move_file', 'delete_file', 'make_directory'];
const WEB_READERS = ['http_get', 'web_scrape'];
const EDITS: Grant = { id: 'edits', label: 'creating, editing, moving and deleting files in the project' };
const READS: Grant = { id: 'reads', label: 'commands that only read inside the project' };

/** What decides whether a call asks, and what records its changes. */
export interface Permissions {
  readonly grants: Grants;
  readonly checkpoints: Checkpoints;
}

/** Another agent's tool may have the same name and work elsewhere, so the project's own tools name the folder in their scope. */
const scopeIn = ({ root }: Project, { command }: JsonObject): string => (command ? `${root}: ${command}` : root);

/** Marks tools that are confined to the project, or run in it, so that the project's grants cover them. */
export function ofProject(project: Project, tools: readonly Tool[]): Tool[] {
  const approvalScope = (args: JsonObject): string => scopeIn(project, args);
  return tools.map((tool) => ([...EDITORS, 'execute_command'].includes(tool.name) ? { ...tool, approvalScope } : tool));
}

export function permissionsOf(project: Project, trusted: boolean): Permissions {
  /** By a call's arguments, which are new each time that the call is entered. */
  const reviews = new WeakMap<object, CommandReview>();

  async function commandNeeds(args: JsonObject): Promise<Grant[]> {
    const { createShell } = await import('@x/tools-bash');
    const where = { root: reachOf(project), hidden: stateNames(project) };
    const review = await createShell(shellOptionsOf(project)).review(String(args.command), where);
    reviews.set(args, review);
    if (!review.patterns) {
      const label = `exactly \`${args.command}\` (nothing wider, since ${review.undecided})`;
      return [{ id: `exactly:${args.command}`, label }];
    }
    if (review.patterns.length === 0) return trusted ? [] : [READS];
    const own = review.patterns.map((pattern) => ({ id: `command:${pattern}`, label: `\`${pattern}\`` }));
    return trusted || !review.reads ? own : [...own, READS];
  }

  async function needs({ tool, args, scope }: GrantRequest): Promise<Grant[] | undefined> {
    const isOwn = scope === scopeIn(project, args);
    if (isOwn && tool === 'execute_command') return commandNeeds(args);
    // A directory can hold more than an undo brings back.
    if (isOwn && EDITORS.includes(tool)) return args.recursive ? undefined : [EDITS];
    if (scope && WEB_READERS.includes(tool)) return [{ id: `read:${scope}`, label: `reading from ${scope}` }];
    const label = scope === undefined ? `every ${tool}` : `${tool} for ${scope}`;
    return [{ id: `tool:${JSON.stringify([tool, scope])}`, label }];
  }

  return {
    grants: grants({ needs, store: grantStore(project) }),
    checkpoints: checkpointsOf(project, (args) => reviews.get(args)?.patterns?.length === 0),
  };
}

export function checkpointsOf(project: Project, onlyReads: (args: object) => boolean = () => false): Checkpoints {
  return checkpoints({
    ...fileRules(project),
    directory: join(project.state, 'checkpoints'),
    // A home directory is too large to compare after each command.
    commands: !isInside(reachOf(project), userHome()),
    changesNothing: ({ args }) => onlyReads(args as object),
  });
}
