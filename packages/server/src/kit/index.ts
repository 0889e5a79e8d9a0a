export { type Chat, Chats } from './chats.js';
export type { Ending, Renderer } from './follow.js';
export { failureText, filePart, parse, readJson, refusal, uncached } from './http.js';
export { FAILURES, findQuestion, findTurn, newestOf, nextTurn, type Turn, turnOf, turnsOf } from './turns.js';
