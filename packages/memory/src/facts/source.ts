import { callsOf, isRecord, type Reducer, type ReplyPart, type Scope } from '@x/agent-base';
import type { FactSource } from './fact.js';
import { showsCaution } from './prompt.js';

const OWN_TOOLS = ['remember', 'forget'];
/** Stand among the names of tools, for the other ways in which a stranger's text reaches the model. */
const HOSTED = 'a hosted tool';
const ATTACHMENT = 'an attachment';

/** The newest reply, the tools that were called for it, and those whose results the model or a script has read. */
export const reading: Reducer<{ position: number; called: string[]; read: string[] }> = {
  name: 'memory.reading.2',
  initial: () => ({ position: 0, called: [], read: [] }),
  apply(state, entry, position) {
    if (entry.type === 'reply') {
      addTo(state.read, state.called);
      if (entry.content.some(isHostedWork)) addTo(state.read, [HOSTED]);
      state.called = callsOf(entry.content).map(({ name }) => name);
      state.position = position;
    } else if (entry.type === 'call') {
      // A script can pass a page straight to `remember`, with no reply between the two.
      if (OWN_TOOLS.includes(entry.call.name)) addTo(state.read, state.called);
      else addTo(state.called, [entry.call.name]);
    } else if (entry.type === 'request') {
      if (entry.meta?.citations) addTo(state.read, [HOSTED]);
    } else if (entry.type === 'input') {
      if (entry.content.some(({ type }) => type !== 'text')) addTo(state.read, [ATTACHMENT]);
    }
  },
};

function addTo(list: string[], names: readonly string[]): void {
  for (const name of names) if (!list.includes(name) && !OWN_TOOLS.includes(name)) list.push(name);
}

/** Providers keep the work of a tool that the vendor runs as reasoning with no text, as they do hidden thinking. */
function isHostedWork(part: ReplyPart): boolean {
  if (part.type !== 'reasoning' || part.text !== '' || !isRecord(part.replay)) return false;
  const block = isRecord(part.replay.part) ? part.replay.part : part.replay;
  return /tool|call|result/i.test(typeof block.type === 'string' ? block.type : Object.keys(block).join());
}

/** The source of a fact that the model saves now, but for the id of its call. */
export async function sourceIn({ session }: Scope): Promise<FactSource> {
  // A child has the tools without the middleware that lists the reducer.
  await session.load({ reducers: [reading] });
  const { position, read } = session.reduce(reading);
  return {
    by: 'model',
    session: session.id,
    position,
    ...(session.parent !== undefined && { parent: session.parent }),
    ...(read.length > 0 && { afterTools: [...read] }),
    ...(showsCaution(session) && { afterCaution: true }),
  };
}
