export { explainRequest, type RequestChange, type RequestDiff } from './explain.js';
export { type RebuiltMessage, type RebuiltRequest, rebuildRequest, type UnknownPart } from './rebuild.js';
export { stepRequests } from './steps.js';
export { type RebuiltTool, readSharedTools, type SharedTools } from './tools.js';
