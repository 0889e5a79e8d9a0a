import { callsOf, type EntryOf, type Session, type ToolCallPart } from '@x/agent-base';

export interface EndedCall extends ToolCallPart {
  readonly result: EntryOf<'tool-result'> | undefined;
}

/** The calls of each step of this run, newest step first. It reads the log only as far back as it is asked. */
export function* recentCalls({ entries, run }: Session): Generator<EndedCall[], undefined> {
  const results = new Map<string, EntryOf<'tool-result'>>();
  for (let position = entries.length - 1; position > run.position; position--) {
    const entry = entries[position];
    if (entry?.type === 'tool-result') results.set(entry.callId, entry);
    if (entry?.type === 'reply')
      yield callsOf(entry.content).map((call) => ({ ...call, result: results.get(call.id) }));
  }
}
