export { agentHandler } from './handler.js';
export type { Access, HandlerOptions } from './kit/options.js';
