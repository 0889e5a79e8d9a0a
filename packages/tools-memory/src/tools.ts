import { defineTool, type Tool, toolResult } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { z } from 'zod';
import { commandHelp, runMemoryCommand } from './command.js';
import { KeyValueStore } from './store.js';

type StoreOfOwner = (owner: string | undefined) => KeyValueStore;

/** Options of `memoryTools`. */
export interface MemoryToolsOptions {
  /**
   * Give several agents the same store to let them share it, or a function that gives the store of a session's owner.
   * Default: a new store for each owner, and one for all sessions that have none.
   */
  readonly store?: KeyValueStore | StoreOfOwner;
  /** Gives `memory_read`, which cannot write, instead of `memory`. */
  readonly readOnly?: boolean;
  /** Whether `memory` asks before each call. Default false. */
  readonly needsApproval?: boolean;
}

/** The `memory` tool: a key-value store with expiry. */
export function memoryTools(options: MemoryToolsOptions = {}): Tool[] {
  checkOptions('memoryTools()', options, ['store', 'readOnly', 'needsApproval']);
  const { store = storeForEachOwner(), readOnly = false, needsApproval = false } = options;
  const name = readOnly ? 'memory_read' : 'memory';
  return [
    defineTool({
      name,
      description: `A key-value memory that other agents may share. Send one command a call:\n${commandHelp(readOnly).join('\n')}`,
      input: z.strictObject({
        command: z.string().describe('For example: G city'),
        value: z.string().nullish().describe('For P only: the text to store, exactly as given.'),
      }),
      // Not idempotent: a second P, D or C could undo what another agent wrote in between.
      // Not destructive: it changes only the agents' own notes, and an MCP client would ask even before each G.
      annotations: { readOnly, idempotent: readOnly, destructive: false, openWorld: false },
      needsApproval,
      // So that a G sees the P that stands before it in the same reply.
      serial: true,
      execute({ command, value }, { session }) {
        const own = typeof store === 'function' ? store(session.owner) : store;
        const data = runMemoryCommand(own, command, { value: value ?? undefined, readOnly });
        const answer = { tool: name, success: true, data };
        // Not `toolResponse`, which would replace a stored base64 value with its size.
        return toolResult(JSON.stringify(answer), { value: answer });
      },
    }),
  ];
}

function storeForEachOwner(): StoreOfOwner {
  const stores = new Map<string | undefined, KeyValueStore>();
  return (owner) => {
    const store = stores.get(owner) ?? new KeyValueStore();
    stores.set(owner, store);
    return store;
  };
}
