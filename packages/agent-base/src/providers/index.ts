export { contextWindowOf } from './context-windows.js';
export { serverError } from './fault.js';
export { readableParts } from './media.js';
export type { ProviderOptions } from './options.js';
export type { PresetInfo } from './presets.js';
export { anthropic, defaultModel, gemini, openai, openaiChat, presets, resolveModel } from './presets.js';
