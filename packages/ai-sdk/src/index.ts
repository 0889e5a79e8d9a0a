export { chatHandler } from './chat/handler.js';
export type { ChatAccess, ChatHandlerOptions } from './chat/options.js';
export { type AiSdkModelOptions, fromAiSdkModel } from './model/provider.js';
export { fromAiSdkTools } from './tools.js';
