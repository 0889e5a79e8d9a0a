export { type ChatAccess, type ChatHandlerOptions, chatHandler } from './chat/handler.js';
export { type AiSdkModelOptions, fromAiSdkModel } from './model/provider.js';
export { fromAiSdkTools } from './tools.js';
