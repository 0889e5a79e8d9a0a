import { AgentError } from '@x/agent-base';

/** Where a fact came from. */
export interface FactSource {
  readonly by: 'model' | 'application';
  /** The session in which the model saved the fact, the position of its reply, and the id of the call. */
  readonly session?: string;
  readonly position?: number;
  readonly callId?: string;
  /** Set if a child agent saved it, whose input a model wrote: the id of the parent's session. */
  readonly parent?: string;
  /** The tools whose results the model had read by then. If there are any, the fact may not be the user's own. */
  readonly afterTools?: readonly string[];
  /** Set if the model had been shown a fact with `afterTools` or `parent`, which this one may repeat or obey. */
  readonly afterCaution?: boolean;
}

/** Something that is known about an owner. */
export interface Fact {
  /** What the fact is about. An owner has one fact for each topic. */
  readonly topic: string;
  readonly text: string;
  /** When it was saved, in epoch milliseconds. */
  readonly at: number;
  readonly source: FactSource;
}

export const MAX_TOPIC = 80;
export const MAX_FACT = 500;

/** Whether something other than the user's own words was before the model that saved a fact. */
export function mayBePlanted({ afterTools, parent }: FactSource): boolean {
  return afterTools !== undefined || parent !== undefined;
}

/** Makes `Home city` and `home_city` one topic. */
export function topicKey(topic: string): string {
  return topic
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

/** Refuses each value that is not text with something in it, or is longer than `most`. */
export function checkText(values: Record<string, unknown>, most: number): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === 'string' && value.trim() !== '' && value.length <= most) continue;
    const found = typeof value !== 'string' ? `is ${typeof value}` : value.trim() ? `has ${value.length}` : 'is empty';
    throw new AgentError('invalid_input', `\`${name}\` must be text of 1 to ${most} characters, and ${found}.`);
  }
}
