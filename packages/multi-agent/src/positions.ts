import type { Reducer, Session } from '@x/agent-base';

/** The positions of the user's newest input and of the newest reply, and the time of that input. */
type Positions = { input: number; inputAt: number; reply: number };

export const POSITIONS: Reducer<Positions> = {
  name: 'multi-agent.positions',
  initial: () => ({ input: -1, inputAt: 0, reply: -1 }),
  apply(state, entry, position) {
    if (entry.type === 'reply') state.reply = position;
    if (entry.type === 'input' && entry.source === 'user') Object.assign(state, { input: position, inputAt: entry.at });
  },
};

/** Where a session's newest input and reply are in its log. */
export const positionsIn = (session: Session): Readonly<Positions> => session.reduce(POSITIONS);
