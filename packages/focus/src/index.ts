export type { Answer, AskOptions } from './ask.js';
export type { AskManyItem, AskManyOptions, AskManyProgress } from './ask-many.js';
export { Focus } from './focus.js';
export type { FocusInput } from './input.js';
export type { PartialAnswer } from './partials.js';
