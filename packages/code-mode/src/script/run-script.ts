import { createHash } from 'node:crypto';
import type { Tool, ToolContext, ToolResult } from '@x/agent-base';
import type { Settings } from '../options.js';
import type { Start } from '../sandbox/protocol.js';
import type { Journal } from '../sandbox/sandbox.js';
import { CallQueue } from './call-queue.js';
import { Driver } from './driver.js';
import { recordOf } from './record.js';
import { divergedReport, endedReport, unknownReport } from './report.js';
import { wholeOutput } from './whole-output.js';

/** One entry into `run_code`. Gives nothing if a call waits; the kernel then enters it again, and the script replays. */
export async function runScript(
  code: string,
  context: ToolContext,
  settings: Settings,
): Promise<ToolResult | undefined> {
  const { maxCpuMs, maxMemoryMb, maxCalls, maxOutput, concurrency, isCallable } = settings;
  const offered = await context.offeredTools();
  const callable = [wholeOutput, ...offered.filter(({ name }) => isCallable(name))];
  const tools = new Map<string, Tool>(callable.map((tool) => [tool.name, tool]));
  const record = await recordOf(context.session, context.callId);
  const hash = createHash('sha256').update(context.idempotencyKey).digest();
  const seed = [0, 4, 8, 12].map((offset) => hash.readInt32LE(offset));

  const calls = new CallQueue(context, tools, concurrency);
  const driver = new Driver(context, calls);
  const limits = { maxCpuMs, maxMemoryMb, maxCalls, maxOutput };
  const names = [...tools.keys()].sort();
  const start: Start = { type: 'start', now: record.startedAt, code, tools: names, seed, ...limits };
  // An approval that is answered in process enters the script again within the same run.
  const journals = context.local(runScript, () => new Map<string, Journal>());
  const journal = journals.get(context.callId) ?? [];
  journals.delete(context.callId);
  const outcome = await driver.run(start, journal);
  // The report must say how every call ended.
  while (calls.inFlight > 0) await calls.changed();

  if (outcome.type === 'waits' || calls.waits) return void journals.set(context.callId, journal);
  if (outcome.type === 'diverged') return divergedReport();
  if (calls.made.length < record.calls) return divergedReport(outcome.type === 'ended' ? outcome.ending : undefined);
  const direct = offered.map(({ name }) => name).filter((name) => !tools.has(name));
  const script = { code, names: { callable: names, direct }, logs: driver.logs, calls };
  return outcome.type === 'unknown' ? unknownReport(outcome.call, script) : endedReport(outcome.ending, script);
}
