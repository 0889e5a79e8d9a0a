export { adaptive, type Sender } from './adapt/adaptive.js';
export { serverError } from './fault.js';
export { readableParts } from './media.js';
export type { ProviderOptions } from './options.js';
export type { PresetInfo } from './presets.js';
export { anthropic, defaultModel, gemini, openai, openaiChat, presets, resolveModel } from './presets.js';
export { contextWindowOf } from './table/catalog.js';
export { modelInfo } from './table/lookup.js';
export type { Capabilities, ModelInfo } from './table/model-info.js';
