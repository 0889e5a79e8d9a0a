export { type BackgroundJob, type BackgroundJobs, backgroundJobs } from './jobs.js';
export type { CommandReview, ReviewOptions } from './review/review.js';
export type { CommandResult } from './run.js';
export type { BashSandbox } from './sandbox.js';
export { createShell, type Shell, type ShellOptions, type ShellRunOptions } from './shell.js';
export { type BashToolsOptions, bashTools } from './tools.js';
