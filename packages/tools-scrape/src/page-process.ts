// The program in which pages are parsed. A page can ask for any amount of time and memory, and a process can die alone.
import { AgentError, messageOf } from '@x/agent-base';
import { type PageContent, type PageOptions, readPage } from './page.js';

export interface Job extends PageOptions {
  readonly markup: string;
}

export type Answer =
  { readonly content: PageContent } | { readonly code: AgentError['code']; readonly message: string };

function answer(job: Job): Answer {
  try {
    return { content: readPage(job.markup, job) };
  } catch (error) {
    if (error instanceof AgentError) return { code: error.code, message: error.message };
    return { code: 'too_large', message: `${job.url} could not be read (${messageOf(error)}). Use another source.` };
  }
}

if (process.argv[2] === '--read-pages') process.on('message', (job: Job) => process.send?.(answer(job)));
