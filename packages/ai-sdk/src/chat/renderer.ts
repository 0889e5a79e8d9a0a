import { type Ending, failureText, type Renderer } from '@x/server/kit';
import type { UIMessageChunk } from 'ai';
import { parsable } from './calls.js';
import { Projection } from './projection.js';

const FINISH_REASONS = { completed: 'stop', paused: 'tool-calls', cancelled: 'interrupted' } as const;

/** Writes a turn as a UI message stream. With `continues`, the client has the message up to where the stream begins. */
export function chatRenderer(sendReasoning: boolean, continues: boolean): Renderer {
  let projection: Projection | undefined;
  let frames = '';

  function send(...chunks: UIMessageChunk[]): void {
    for (const chunk of [...(projection?.take() ?? []), ...chunks]) frames += `data: ${JSON.stringify(chunk)}\n\n`;
  }

  return {
    begin(session, turn, from) {
      send({ type: 'start', messageId: turn.replyId });
      projection = new Projection(session, turn, from, sendReasoning);
      if (continues) projection.rewind();
    },
    entry: (entry, index) => projection?.entry(entry, index),
    delta: ({ type, text }, position) =>
      projection?.write(type === 'text-delta' ? 'text' : 'reasoning', text, Number.parseInt(position, 10)),
    discard: () => projection?.discard(),
    progress: (toolCallId, progress) =>
      send({ type: 'data-progress', data: { toolCallId, progress: parsable(progress) }, transient: true }),
    end(ending: Ending) {
      projection?.discard();
      if (ending.outcome === 'failed') send({ type: 'error', errorText: failureText(ending.code) });
      else send({ type: 'finish', finishReason: FINISH_REASONS[ending.outcome] });
      frames += 'data: [DONE]\n\n';
    },
    take() {
      send();
      const taken = frames;
      frames = '';
      return taken;
    },
  };
}
