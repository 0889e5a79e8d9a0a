import { AgentError } from '../../error.js';
import { memoize } from '../../memoize.js';
import type { Delta, GenerateOptions, LlmProvider, ModelReply, ModelRequest } from '../../model/provider.js';
import type { Capabilities } from '../table/model-info.js';
import { requestFitter } from './fit-request.js';
import { GUESSES, HISTORY_RULES, LOCAL_SERVER_RULES } from './history-rules.js';
import { type Knowledge, type Lesson, learn } from './knowledge.js';
import type { Refusal, Rule } from './refusal.js';
import { GRAMMAR_RULES, SETTING_RULES, unusualSchemas } from './setting-rules.js';
import { type Change, warner } from './warnings.js';

/** One way of sending requests to a model. */
export interface Sender {
  /** Makes one attempt with a request that is already fitted to `accepts`. */
  send(request: ModelRequest, options: GenerateOptions, accepts: Capabilities): Promise<ModelReply>;
  /** The paths of the optional fields that `send` adds to this request, and leaves out once in `omitFields`. */
  addedFields?(request: ModelRequest, options: GenerateOptions, accepts: Capabilities): readonly string[];
}

/** The most refusals that one attempt learns from. */
const MAX_LESSONS = 12;

/**
 * A provider's `generate` that fits each request to what the model accepts. When the server refuses something that
 * can be adapted, the request is sent again at once. A lesson is kept only if the adapted request is then answered.
 */
export function adaptive(id: string, accepts: Capabilities, sender: Sender): LlmProvider['generate'] {
  const fitterOf = memoize(requestFitter);
  const warn = warner(id);
  let known: Knowledge = { accepts, refused: new Set() };

  function fit(request: ModelRequest, knowledge: Knowledge): { sent: ModelRequest; changes: Change[] } {
    const changes: Change[] = [];
    return { sent: fitterOf(knowledge)(request, (change) => changes.push(change)), changes };
  }

  return async (request, options = {}) => {
    const first = known;
    let tried = first;
    let { sent, changes } = fit(request, first);
    for (const change of changes) warn(change, request, options);
    const lessons: Lesson[] = [];
    const learnt: Change[] = [];
    let isAnswered = false;

    function answered(): void {
      if (isAnswered) return;
      isAnswered = true;
      // Another request may have learnt something meanwhile.
      known = known === first ? tried : lessons.reduce(learn, known);
      for (const change of learnt) warn(change, request, options);
    }

    function onDelta(delta: Delta): void {
      answered();
      options.onDelta?.(delta);
    }

    for (;;) {
      try {
        const reply = await sender.send(sent, { ...options, onDelta }, tried.accepts);
        answered();
        return reply;
      } catch (error) {
        if (isAnswered || !isRefusal(error) || lessons.length >= MAX_LESSONS) throw error;
        const words = wordsOf(error, id);
        const addedFields = sender.addedFields?.(sent, options, tried.accepts) ?? [];
        const lesson = newLesson(rulesFor(error), { id, words, sent, accepts: tried.accepts, addedFields }, lessons);
        if (!lesson) throw error;
        lessons.push(lesson);
        tried = learn(tried, lesson);
        const before = new Set(changes.map(({ what }) => what));
        ({ sent, changes } = fit(request, tried));
        const fresh = changes.filter(({ what }) => !before.has(what));
        if (fresh.length === 0) fresh.push({ code: 'request_adapted', what: `Requests now avoid ${lesson.about}.` });
        for (const change of fresh) learnt.push({ ...change, said: words });
      }
    }
  };
}

/** OpenRouter refuses an image with a 404 that speaks of models. */
function isRefusal(error: unknown): error is AgentError {
  return error instanceof AgentError && ['bad_request', 'unknown_model', 'server'].includes(error.code);
}

/** The server's own words, without the model's name, our advice, or a list of the fields that it does take. */
function wordsOf(error: AgentError, id: string): string {
  return error.message
    .replace(id, '')
    .replace(/^[^:]*: /, '')
    .replace(/ (Correct the setting|Check the model id|Try again later)[^.]*\.$/, '')
    .replace(/(unknown field \S+), expected one of.*/, '$1');
}

function rulesFor({ code, status, message }: AgentError): readonly Rule[] {
  // Gateways pass a refusal on with the status 500, or inside the stream with none.
  const isPlainRefusal = /unsupported ?param|(not|n['’]t) support/i.test(message);
  if (code === 'server') return [...(isPlainRefusal ? SETTING_RULES : GRAMMAR_RULES), ...LOCAL_SERVER_RULES];
  const guesses = code === 'bad_request' && status !== 404 ? [...GUESSES, unusualSchemas] : [];
  return [...SETTING_RULES, ...HISTORY_RULES, ...guesses];
}

function newLesson(rules: readonly Rule[], refusal: Refusal, tried: readonly Lesson[]): Lesson | undefined {
  for (const rule of rules) {
    const lesson = rule(refusal);
    if (lesson && !tried.some(({ about }) => about === lesson.about)) return lesson;
  }
}
