import type * as Gemini from '@google/genai';
import { isRecord, type Json } from '../../json.js';
import { type ReplyPart, textOf } from '../../model/message.js';
import type { Finish } from '../../model/provider.js';
import { Fault, faultOf } from '../fault.js';
import { metaOf, type RawCitation } from '../meta.js';
import { usageOf } from '../usage.js';
import type { Emit, ReplyReader } from '../wire.js';

type Chunk = Pick<
  Gemini.GenerateContentResponse,
  'candidates' | 'promptFeedback' | 'usageMetadata' | 'modelVersion' | 'responseId'
> & {
  error?: unknown;
};

const FINISHES: Partial<Record<`${Gemini.FinishReason}`, Finish>> = {
  STOP: 'stop',
  MAX_TOKENS: 'length',
  CONTINUATION: 'length',
  SAFETY: 'refusal',
  RECITATION: 'refusal',
  LANGUAGE: 'refusal',
  BLOCKLIST: 'refusal',
  PROHIBITED_CONTENT: 'refusal',
  SPII: 'refusal',
  IMAGE_SAFETY: 'refusal',
  IMAGE_PROHIBITED_CONTENT: 'refusal',
  IMAGE_RECITATION: 'refusal',
  MODEL_ARMOR: 'refusal',
};

/** Reads a Gemini reply. */
export function geminiReader(emit: Emit): ReplyReader<Chunk, Chunk | Chunk[]> {
  const content: ReplyPart[] = [];
  /** The last part, while more text may join it. */
  let open: { type: 'text' | 'reasoning'; text: string } | undefined;
  let finish: Finish | undefined;
  let usage: Gemini.GenerateContentResponseUsageMetadata = {};
  let model: string | undefined;
  let id: string | undefined;
  const citing: Gemini.Candidate[] = [];

  function add(part: ReplyPart): void {
    content.push(part);
    open = undefined;
  }

  function read(part: Gemini.Part): void {
    const { text, functionCall, thoughtSignature } = part;
    if (functionCall) {
      const { id = '', name = '', args = {} } = functionCall;
      const call = { type: 'tool-call', id, name, arguments: JSON.stringify(args) } as const;
      add(thoughtSignature ? { ...call, replay: { thoughtSignature } } : call);
    } else if (text === undefined) {
      // A hosted tool's work, or a signature alone.
      const block = Object.keys(part).every((key) => key.startsWith('thought')) ? { text: '', ...part } : part;
      if (block === part || thoughtSignature) add({ type: 'reasoning', text: '', replay: block as Json });
    } else {
      const type = part.thought ? 'reasoning' : 'text';
      emit(part.thought ? 'reasoning-delta' : 'text-delta', text);
      // A signed part goes back as it came, never joined with another.
      if (thoughtSignature)
        add({ type, text, replay: part.thought ? { thought: true, thoughtSignature } : { thoughtSignature } });
      else if (open?.type === type) open.text += text;
      else if (text) {
        open = { type, text };
        content.push(open);
      }
    }
  }

  function event(chunk: Chunk): boolean {
    if (chunk.error) throw faultOf(chunk);
    usage = chunk.usageMetadata ?? usage;
    model = chunk.modelVersion ?? model;
    id = chunk.responseId ?? id;
    if (chunk.promptFeedback?.blockReason) finish = 'refusal';
    const candidate = chunk.candidates?.[0];
    if (!candidate || candidate.index) return finish !== undefined;
    for (const part of candidate.content?.parts ?? []) read(part);
    if (candidate.groundingMetadata || candidate.citationMetadata) citing.push(candidate);
    const reason = candidate.finishReason;
    if (!reason || reason === 'FINISH_REASON_UNSPECIFIED') return false;
    finish = FINISHES[reason];
    if (finish) return true;
    // A missing signature is the request's fault. The rest, such as a malformed call, may go well next time.
    const code = reason === 'MISSING_THOUGHT_SIGNATURE' ? 'bad_request' : 'stream';
    throw new Fault(code, `the reply ended with ${reason}. ${candidate.finishMessage ?? ''}`);
  }

  return {
    event,
    hasFile: () => content.some(({ replay }) => isRecord(replay) && 'inlineData' in replay),
    whole(body) {
      // Without `alt=sse`, which a gateway may drop, the chunks come as an array.
      for (const chunk of [body].flat()) event(chunk);
    },
    end() {
      if (!finish) return undefined;
      const input = (usage.promptTokenCount ?? 0) + (usage.toolUsePromptTokenCount ?? 0);
      const output = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
      const counts = { input, output, cachedInput: usage.cachedContentTokenCount, reasoning: usage.thoughtsTokenCount };
      const cited = citing.length > 0 ? citationsOf(citing, textOf(content)) : [];
      return { content, finish, usage: usageOf(counts), meta: metaOf(model, id, cited) };
    },
  };
}

/** Gemini counts positions in bytes, so a supported passage is found by its text. */
function citationsOf(candidates: readonly Gemini.Candidate[], text: string): RawCitation[] {
  // In a stream, an index counts the sources of all chunks so far.
  const sources = candidates
    .flatMap(({ groundingMetadata }) => groundingMetadata?.groundingChunks ?? [])
    .map(({ web, retrievedContext, maps }) => web ?? retrievedContext ?? maps)
    .map((source) => ({ url: source?.uri, title: source?.title }));
  const unused = new Set(sources);
  const supported = candidates
    .flatMap(({ groundingMetadata }) => groundingMetadata?.groundingSupports ?? [])
    .flatMap(({ segment, groundingChunkIndices = [] }) => {
      const passage = segment?.text ?? '';
      const start = text.indexOf(passage);
      return groundingChunkIndices.flatMap((index) => {
        const source = sources[index];
        if (source) unused.delete(source);
        return { ...source, start, end: start + passage.length };
      });
    });
  // The REST API says `citationSources` where the SDK says `citations`.
  const recited = candidates
    .map(({ citationMetadata }) => citationMetadata as Record<string, Gemini.Citation[] | undefined> | undefined)
    .flatMap((metadata) => metadata?.citationSources ?? metadata?.citations ?? [])
    .map(({ uri, title }) => ({ url: uri, title }));
  return [...supported, ...unused, ...recited];
}
