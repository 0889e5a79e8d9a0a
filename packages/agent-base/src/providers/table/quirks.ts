import { IMAGES_AND_PDF } from '../media.js';
import { type Capabilities, EFFORTS, type Effort } from './model-info.js';

/** What is assumed of a model that nothing is known about. */
export const USUAL: Capabilities = {
  efforts: EFFORTS,
  thinking: 'effort',
  minThinkingBudget: 0,
  replayReasoning: 'own',
  toolsNeedNoReasoning: false,
  forcedCalls: true,
  reasonsWhenForced: true,
  callsNeedTools: false,
  signedCalls: true,
  temperature: true,
  outputLimitField: 'max_tokens',
  outputFormat: 'strict',
  mediaTypes: IMAGES_AND_PDF,
  maxImages: Number.POSITIVE_INFINITY,
  pdfs: 'file',
  roleOrder: 'any',
  systemRole: true,
  cacheMarkers: 'none',
  cacheKey: false,
  omitFields: [],
};

/** The call ids of Mistral's tokenizer. */
export const NINE_ALPHANUMERICS = /^[a-zA-Z0-9]{9}$/;

const ALWAYS_THINKS: readonly Effort[] = ['low', 'medium', 'high'];

/** What no catalogue says, by a pattern of `preset/model`. Every match applies, later ones over earlier ones. */
export const QUIRKS: readonly (readonly [RegExp, Partial<Capabilities>])[] = [
  [
    /^anthropic\//,
    {
      thinking: 'budget',
      minThinkingBudget: 1024,
      reasonsWhenForced: false,
      defaultOutputTokens: 8192,
      cacheMarkers: 'request',
      schemaLimits: { optional: 10, unions: 16 },
    },
  ],
  // Some hosts of Claude insist on the tools.
  [/^anthropic\/.*claude-([a-z]+-)?\d/, { callsNeedTools: true, defaultOutputTokens: 32_000 }],
  [/^anthropic\/.*claude-3[-.]5/, { defaultOutputTokens: 8192 }],
  [/^anthropic\/.*claude-(instant|2|3-[a-z])/, { defaultOutputTokens: 4096 }],
  [/^anthropic\/.*claude-[a-z]+-(4[-.][6-9](?!\d)|[5-9])/, { thinking: 'effort', reasonsWhenForced: true }],
  [/^anthropic\/.*claude-(fable|mythos)/, { efforts: ALWAYS_THINKS }],
  [
    /^anthropic\/.*claude-((opus|sonnet)-5[-.][5-9](?!\d)|(fable|mythos)-5[-.][1-9](?!\d)|(?!haiku)[a-z]+-[6-9])/,
    { efforts: ALWAYS_THINKS, forcedCalls: false },
  ],

  [/^openai(-chat)?\//, { outputLimitField: 'max_completion_tokens', cacheKey: true }],
  [/^openai(-chat)?\/((ft:)?(gpt-[34]|chatgpt)|.*-chat)/, { efforts: [] }],
  [/^openai(-chat)?\/(o\d|gpt-5(?![.-]\d(?!\d)))(?!.*-chat)/, { efforts: ALWAYS_THINKS }],
  [/^openai-chat\/gpt-(5\.[6-9]|[6-9])/, { toolsNeedNoReasoning: true }],

  [
    /^gemini\//,
    { efforts: ALWAYS_THINKS, mediaTypes: /^(image\/(png|jpeg|webp|heic|heif)|(audio|video)\/.+|application\/pdf)$/ },
  ],
  [/^gemini\/(models\/)?gemini-[12]\b/, { efforts: EFFORTS, thinking: 'budget', signedCalls: false }],
  [/^gemini\/.*-pro/, { minThinkingBudget: 128 }],

  [/^(groq|xai)\//, { pdfs: 'none' }],
  [
    /^deepseek\//,
    { thinking: 'switch', reasonsWhenForced: false, replayReasoning: 'always', outputFormat: 'json', pdfs: 'none' },
  ],
  [
    /^mistral\//,
    {
      roleOrder: 'no-user-after-tool',
      callIds: NINE_ALPHANUMERICS,
      pdfs: 'document_url',
      cacheKey: true,
      omitFields: ['stream_options'],
    },
  ],
  [/^openrouter\//, { thinking: 'object' }],
  [/^openrouter\/.*anthropic\//, { cacheMarkers: 'request' }],

  // Local servers compile the schema to a grammar, optional properties and lengths included.
  [/^(ollama|vllm|llamacpp)\//, { outputFormat: 'schema' }],
  // These rules are in the models' chat templates, so they hold on any host.
  [
    /^(ollama|vllm|llamacpp|compatible)\/.*(mi[sx]|minis|magis|devs|codes|pix)tral/,
    { roleOrder: 'alternate', callIds: NINE_ALPHANUMERICS },
  ],
  [/^(ollama|vllm|llamacpp|compatible)\/.*gemma/, { roleOrder: 'alternate' }],
];
