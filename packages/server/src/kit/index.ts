export { type Chat, Chats } from './chats.js';
export type { Ending } from './ending.js';
export type { Renderer } from './follow.js';
export { FAILURES, failureText, parse, readJson, refusal, uncached } from './http.js';
export { findQuestion, findTurn, inputOf, newestOf, nextTurn, type Turn, turnOf, turnsOf } from './turns.js';
export { earlierInputs, type UserInput, unsentContent } from './unsent.js';
export { filePart } from './uploads.js';
