import { AgentError } from '../error.js';
import { isRecord } from '../json.js';
import { checkOptions } from '../kit/checks.js';
import { comparableRequest, type Varying, withoutVarying } from '../kit/comparable-request.js';
import type { LlmProvider, ModelReply } from '../model/provider.js';
import { cutText } from '../text.js';

const RECORDING_VERSION = 1;

/** A model's requests and replies as plain JSON. It holds no key and no header. */
export interface Recording {
  readonly version: number;
  readonly model: string;
  readonly contextWindow?: number;
  readonly exchanges: { readonly request: unknown; readonly reply: ModelReply }[];
}

/** Wraps a model, and keeps each request that succeeds in `recording`. */
export function recordModel(model: LlmProvider): LlmProvider & { readonly recording: Recording } {
  const { id, contextWindow, maxOutputTokens } = model;
  const recording: Recording = { version: RECORDING_VERSION, model: id, contextWindow, exchanges: [] };
  const record =
    (source: LlmProvider): LlmProvider['generate'] =>
    async (request, options) => {
      const reply = await source.generate(request, options);
      recording.exchanges.push({ request: comparableRequest(request), reply });
      return reply;
    };
  const fallbacks = model.fallbacks?.map((other) => ({ ...other, generate: record(other) }));
  return { id, contextWindow, maxOutputTokens, fallbacks, recording, generate: record(model) };
}

/** Options of `replayModel`. */
export interface ReplayOptions {
  /** The parts of a request that may differ from the recorded one, such as a time. */
  readonly varying?: Varying;
}

/** Plays a recording back. Each exchange is used once, in any order; a request that has changed fails with a diff. */
export function replayModel(recording: Recording, options: ReplayOptions = {}): LlmProvider {
  checkOptions('replayModel()', options, ['varying']);
  if (recording?.version !== RECORDING_VERSION) {
    throw new AgentError(
      'config',
      `Expected a recording of version ${RECORDING_VERSION}, and got ${recording?.version}.`,
    );
  }
  const steady = withoutVarying(options.varying);
  const unused = recording.exchanges.map(({ request, reply }) => ({ request: steady(request), reply }));
  return {
    id: recording.model,
    contextWindow: recording.contextWindow,
    async generate(request) {
      const sent = steady(comparableRequest(request));
      const index = unused.findIndex((exchange) => !difference(exchange.request, sent, 'request'));
      const [match] = index === -1 ? [] : unused.splice(index, 1);
      if (match) return match.reply;
      const diff = unused[0] ? difference(unused[0].request, sent, 'request') : 'every recorded exchange has been used';
      throw new AgentError(
        'replay_mismatch',
        `The request is not in the recording: ${diff}\nRecord it again if that is intended, or name the part in \`varying\`.`,
      );
    },
  };
}

function difference(recorded: unknown, sent: unknown, path: string): string | undefined {
  if ((isRecord(recorded) && isRecord(sent)) || (Array.isArray(recorded) && Array.isArray(sent))) {
    for (const key of new Set([...Object.keys(recorded), ...Object.keys(sent)])) {
      const found = difference(Reflect.get(recorded, key), Reflect.get(sent, key), `${path}.${key}`);
      if (found) return found;
    }
  } else if (recorded !== sent) {
    const show = (value: unknown) => cutText(JSON.stringify(value) ?? '(absent)', 600);
    return `${path} differs.\n- ${show(recorded)}\n+ ${show(sent)}`;
  }
}
