import { AgentError } from '../../error.js';
import type { ToolSpec } from '../../model/provider.js';
import { isUnusual, refusedTools } from '../schema/refused-tools.js';
import { EFFORTS } from '../table/model-info.js';
import { forcesCall } from '../wire.js';
import type { Lesson } from './knowledge.js';
import { type Rule, UNSUPPORTED } from './refusal.js';

/** Other words by which servers name an optional field. */
const FIELD_WORDS: Readonly<Record<string, RegExp>> = {
  'reasoning.summary': /reasoning[. ]summar/i,
  include:
    /['"`]include\b|\binclude['"`:[]|(param(eter)?|field|argument supplied):? include|encrypted content is not supported/i,
  store: /['"`]store\b|\bstore['"`:]|(param(eter)?|field|argument supplied):? store/i,
  stream_options: /stream_options|include_usage/,
  'thinking.display': /thinking\S*\.display|['"`]display/,
  'generationConfig.thinkingConfig.includeThoughts': /include_?thoughts/i,
};

const addedField: Rule = ({ words, addedFields, accepts }) => {
  const named = addedFields.filter((path) => FIELD_WORDS[path]?.test(words) ?? words.includes(path));
  if (named.length === 0) return;
  return { about: `the field ${named.join(' and ')}`, accepts: { omitFields: [...accepts.omitFields, ...named] } };
};

const cacheMarker: Rule = ({ words, accepts }) => {
  if (accepts.cacheMarkers === 'none' || !/cache_?control|prompt caching/i.test(words)) return;
  return accepts.cacheMarkers === 'request'
    ? { about: 'a cache marker on the whole request', accepts: { cacheMarkers: 'block' } }
    : { about: 'cache markers', accepts: { cacheMarkers: 'none' } };
};

const OUTPUT_LIMIT = /max_?(output_?|completion_?|new_?)?tokens|maximum tokens you requested/i;
const HIGHEST = /(?:\d > |at most |less than or equal to |<= ?|\[1, ?|limit of |maximum (?:value )?(?:of|is) )`?(\d+)/i;
// Vertex AI names the first value that is too high.
const EXCLUSIVE_BOUND = /to (\d+) \(exclusive/;

const outputLimit: Rule = ({ words, sent, accepts }) => {
  const limit = sent.maxOutputTokens ?? accepts.defaultOutputTokens;
  if (limit === undefined || !OUTPUT_LIMIT.test(words)) return;
  const highest = Number(HIGHEST.exec(words)?.[1]) || Number(EXCLUSIVE_BOUND.exec(words)?.[1]) - 1;
  if (highest > 0 && highest < limit)
    return { about: `an output limit above ${highest}`, accepts: { maxOutputTokens: highest } };
  const field = accepts.outputLimitField;
  if (accepts.defaultOutputTokens || !words.includes(field) || !UNSUPPORTED.test(words)) return;
  const other = field === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
  return { about: `the field ${field}`, accepts: { outputLimitField: other } };
};

const toolsWithReasoning: Rule = ({ words, sent, accepts }) => {
  if (!sent.tools?.length || !/tools with reasoning_effort are not supported/i.test(words)) return;
  if (!accepts.toolsNeedNoReasoning && !sent.reasoning && accepts.efforts.includes('none'))
    return { about: 'tools while reasoning is on', accepts: { toolsNeedNoReasoning: true } };
  throw new AgentError(
    'config',
    'This model cannot both reason and call tools on Chat Completions. Use the Responses API: openai(), or the preset "openai".',
  );
};

const forcedCall: Rule = ({ words, sent, accepts }) => {
  if (!forcesCall(sent) || !/tool_?choice|forced (tool|function)|function calling mode/i.test(words)) return;
  const blamesThinking = /thinking|reasoning/i.test(words);
  if (blamesThinking && sent.reasoning && sent.reasoning !== 'none' && accepts.reasonsWhenForced)
    return { about: 'reasoning before a forced call', accepts: { reasonsWhenForced: false } };
  if (blamesThinking || UNSUPPORTED.test(words))
    return { about: 'a forced tool call', accepts: { forcedCalls: false } };
};

const thinkingStyle: Rule = ({ words, sent, accepts: { thinking } }) => {
  if (!sent.reasoning || !UNSUPPORTED.test(words)) return;
  if (thinking === 'budget' && /thinking\.type\.enabled/.test(words))
    return { about: 'a thinking budget', accepts: { thinking: 'effort' } };
  if (thinking === 'effort' && /adaptive thinking|thinking[_ ]?level is not/i.test(words))
    return { about: 'a thinking level', accepts: { thinking: 'budget' } };
};

const EFFORT =
  /reasoning[_. ]?effort|\beffort\b|['"`]reasoning['"`]|thinking[_ .]?(level|budget|config|type)|support (thinking|reasoning)|(thinking|reasoning) is (not supported|mandatory)|only works in thinking mode|unknown field \W?thinking/i;

const effort: Rule = ({ words, sent: { reasoning, providerOptions }, accepts }) => {
  // A raw option may be the one at fault, and only its author can correct it.
  if (!reasoning || !EFFORT.test(words) || /effort|thinking/i.test(JSON.stringify(providerOptions ?? {}))) return;
  const [, listed] = /(?:supported values|one of|should be|valid \w+)(.*)/i.exec(words) ?? [];
  const names = (text: string, one: string): boolean => new RegExp(`\\b${one}\\b`, 'i').test(text);
  const isAboutValue = names(words, reasoning) || (reasoning === 'none' && /disabled|budget 0|mandatory/i.test(words));
  const others = accepts.efforts.filter((one) => one !== reasoning);
  const efforts = listed
    ? EFFORTS.filter((one) => others.includes(one) && names(listed, one))
    : isAboutValue
      ? others
      : [];
  return { about: `the reasoning effort "${reasoning}"`, accepts: { efforts } };
};

const temperature: Rule = ({ words, sent }) => {
  if (sent.temperature === undefined || !/temperature/i.test(words)) return;
  if (!UNSUPPORTED.test(words) && !/\bonly\b/i.test(words)) return;
  return { about: 'the temperature', accepts: { temperature: false } };
};

const FORMAT =
  /response[_ ]?(format|mime|json_?schema|schema)|json[_ ](schema|object|mode)|output_(config|format)|text\.format|structured output|schema is too|grammar|specified schema/i;
/** Another schema, or the same without tools, may well be accepted. */
const THIS_SCHEMA = /invalid schema|too (complex|large|many)|in context|\.schema\b|function calling|tool/i;

const outputFormat: Rule = ({ words, sent: { output } }) => {
  if (!output || !FORMAT.test(words)) return;
  return UNSUPPORTED.test(words) && !THIS_SCHEMA.test(words)
    ? { about: 'a native output format', accepts: { outputFormat: 'text' } }
    : { about: `a native format for the output "${output.name}"`, refused: [output.schema] };
};

/** Servers name one bad tool at a time. After this many, every schema is taken to be at fault. */
const MAX_NAMED_TOOLS = 4;

const toolSchemas: Rule = ({ words, sent: { tools = [] } }) => {
  const described = tools.filter(({ parameters }) => parameters.properties || !parameters.additionalProperties);
  const blamed = refusedTools(words, tools).filter((tool) => described.includes(tool));
  if (blamed.length === 0) return;
  return describeSchemas(tools.length - described.length >= MAX_NAMED_TOOLS ? described : blamed);
};

/** A guess, for words that name no tool, such as Gemini's "Request contains an invalid argument". */
export const unusualSchemas: Rule = ({ sent: { tools = [] } }) => {
  const suspects = tools.filter(isUnusual);
  return suspects.length > 0 ? describeSchemas(suspects) : undefined;
};

function describeSchemas(refused: readonly ToolSpec[]): Lesson {
  return { about: `a schema for ${refused.map(({ name }) => name).join(', ')} outside the description`, refused };
}

const toolDescription: Rule = ({ words, sent: { tools = [] } }) => {
  const most = Number(/tools\S*description\W+ string too long.*?maximum length (\d+)/i.exec(words)?.[1]);
  if (!tools.some(({ description }) => description.length > most)) return;
  return { about: `tool descriptions above ${most} characters`, accepts: { maxToolDescription: most } };
};

/** What a local server cannot compile to a grammar, which it may report with the status 500. */
export const GRAMMAR_RULES: readonly Rule[] = [outputFormat, toolSchemas].map(
  (rule) => (refusal) => (/grammar|schema conversion/i.test(refusal.words) ? rule(refusal) : undefined),
);

/** Lessons about the fields and settings of a request, the most specific first. */
export const SETTING_RULES: readonly Rule[] = [
  ...GRAMMAR_RULES,
  toolDescription,
  toolSchemas,
  addedField,
  cacheMarker,
  outputLimit,
  toolsWithReasoning,
  forcedCall,
  thinkingStyle,
  temperature,
  effort,
  outputFormat,
];
