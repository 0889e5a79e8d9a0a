import type { LanguageModelV4Message, SharedV4ProviderOptions } from '@ai-sdk/provider';
import { isRecord, type Json, type ReplyPart } from '@x/agent-base';

export type AssistantPart = Extract<LanguageModelV4Message, { role: 'assistant' }>['content'][number];

/** What only the model that wrote a part understands: its metadata, or a whole part, such as a hosted call. */
export interface Replay {
  readonly options?: SharedV4ProviderOptions;
  readonly part?: AssistantPart;
}

const VERSION = 1;

/** As it will read back from a store, so that a resumed run sends the same request. */
export function toReplay(replay: Replay): Json {
  return JSON.parse(JSON.stringify({ v: VERSION, ...replay }));
}

export function replayOf({ replay }: ReplyPart): Replay {
  return isRecord(replay) && replay.v === VERSION ? (replay as Replay) : {};
}
