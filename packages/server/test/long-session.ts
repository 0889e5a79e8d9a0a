import { AgentError, defineTool, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

const tool = (name: string, execute: () => string, needsApproval = false) =>
  defineTool({ name, description: '', input: { type: 'object' }, needsApproval, execute });

/**
 * An agent whose sessions grow long quickly, since it reads much and hides all but the newest messages. `options` gives
 * a store of its own each time, as another process would have. `read` counts the entries that all of them have read.
 */
export function longSessions() {
  const logs = memoryStore();
  const states = new Map<string, string>();
  let calls = 0;
  const model = scriptedModel(({ messages }) => {
    const { role, content } = messages.at(-1);
    if (role !== 'user') return 'Done.';
    if (textOf(content) === 'Fail' && ++calls % 2) return new AgentError('quota', 'No credit.');
    return { calls: [{ name: textOf(content) === 'Pay' ? 'pay' : 'read', id: crypto.randomUUID() }] };
  });
  const tools = [tool('read', () => 'word '.repeat(9000)), tool('pay', () => 'Paid', true)];
  const forgetful = {
    onStart({ session, edit }) {
      const kept = session.messages.findLastIndex(
        ({ role }, index) => role === 'user' && index < session.messages.length - 1,
      );
      if (kept > 0) edit({ reason: 'test', hide: session.messages.slice(0, kept).map(({ id }) => id) });
    },
  };
  const host = {
    read: 0,
    states,
    /** Without `hasStates`, a session is read whole. */
    options(hasStates = true) {
      const store = {
        ...logs,
        async read(session: string, from?: number) {
          const entries = await logs.read(session, from);
          host.read += entries.length;
          return entries;
        },
        readState: async (session: string) => (hasStates ? states.get(session) : undefined),
        saveState: async (session: string, state: string) => hasStates && Boolean(states.set(session, state)),
      };
      return { model, tools, store, use: [forgetful] };
    },
  };
  return host;
}
