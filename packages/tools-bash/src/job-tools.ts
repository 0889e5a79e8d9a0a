import { defineTool, type Scope, type Tool, type ToolResult, toolResult } from '@x/agent-base';
import { z } from 'zod';
import type { BackgroundJob, BackgroundJobs } from './jobs.js';

const MAX_WAIT_SECONDS = 300;

/** `read_job` and `stop_job`. Neither asks, since they reach only what an approved command began. */
export function jobTools(jobs: BackgroundJobs): Tool[] {
  const id = z.string().describe('As execute_command gave it.');

  async function withJob(
    wanted: string,
    { session }: Scope,
    work: (job: BackgroundJob) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const job = jobs.list().find((one) => one.id === wanted && one.owner === session.owner);
    if (job) return work(job);
    return toolResult(`There is no job ${wanted}. Jobs end with the process that started them.`, { status: 'error' });
  }

  return [
    defineTool({
      name: 'read_job',
      description: 'Get the output of a background job since the last read, and whether it still runs.',
      input: z.strictObject({
        id,
        wait_seconds: z.number().min(0).max(MAX_WAIT_SECONDS).optional().describe('First wait for the job to end.'),
        until: z.string().optional().describe('End the wait once the output holds this text.'),
      }),
      annotations: { readOnly: true },
      poll: true,
      execute: ({ id, until, wait_seconds: seconds = until ? 30 : 0 }, context) =>
        withJob(id, context, async (job) =>
          jobResult('read_job', job, await job.read({ waitMs: seconds * 1000, until, signal: context.signal })),
        ),
    }),
    defineTool({
      name: 'stop_job',
      description: 'Kill a background job, and get the rest of its output.',
      input: z.strictObject({ id }),
      annotations: { idempotent: true, destructive: false },
      execute: ({ id }, context) =>
        withJob(id, context, async (job) => {
          await job.stop();
          return jobResult('stop_job', job, await job.read());
        }),
    }),
  ];
}

export function jobResult(tool: string, { id, ending }: BackgroundJob, output: string): ToolResult {
  const state = ending ? `has ended: ${ending}` : 'is running in the background';
  return toolResult(`${tool}: ${id} ${state}.\n${output || '(no new output)'}`, { value: { id, ending, output } });
}
