import {
  AgentError,
  type ApprovalAnswer,
  checkRange,
  type Json,
  MAX_TIMER_MS,
  type Middleware,
  messageOf,
  type ToolStatus,
  textOf,
} from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import { CallWatcher, type EndedCall } from '../calls.js';
import { checkPath } from '../files.js';
import { instant } from '../options.js';
import { type RedactionOptions, type Redactor, redactor } from '../redact.js';
import { HistoryFile } from './history-file.js';
import { Journal } from './journal.js';

/** Settings of `toolHistory`. Texts are cut at 500 characters by default. */
export interface ToolHistoryOptions extends RedactionOptions {
  /** A JSONL file, which processes can share. Without one, the history is in memory only. */
  readonly file?: string;
  /** How many calls `recent` reaches. Default 1,000. */
  readonly keep?: number;
  /** How long calls are collected before a write. Default: each is written as soon as the event loop is free. */
  readonly flushMs?: number;
  /** The number of lines at which the file replaces `FILE.1` and a new one begins. Default 5,000. */
  readonly rotateAt?: number;
  /** Called when the file cannot be read or written. Default: a process warning. */
  readonly onError?: (error: AgentError) => void;
}

/** One call that has ended. */
export interface ToolHistoryRecord {
  readonly v: 1;
  /** When it ended, in epoch milliseconds. */
  readonly at: number;
  readonly session: string;
  /** The child that made it. */
  readonly path?: string;
  readonly callId: string;
  readonly tool: string;
  /** The id of the call that made it, if the model did not. */
  readonly parentCall?: string;
  /** What it ran with, or if it did not run, what was asked for. Missing if that could not be read. */
  readonly args?: Json;
  /** Who allowed or denied it, and why. */
  readonly answer?: ApprovalAnswer;
  readonly status: ToolStatus;
  readonly output: string;
  /** How long the tool ran, without any wait for approval. */
  readonly ms: number;
}

/** Which calls `recent` gives. Filters apply first. */
export interface ToolHistoryQuery {
  /** Default: all that match. Without `offset`, the newest are given. */
  readonly limit?: number;
  /** Where to begin, from the oldest, or if negative, from the end. */
  readonly offset?: number;
  readonly tool?: string;
  readonly since?: Date | number | string;
}

/** Middleware that remembers calls. */
export interface ToolHistory extends Pick<Middleware, 'name' | 'onEvent' | 'onAttach' | 'onDetach'> {
  /** Calls, oldest first. With a file, also those of earlier and other processes. */
  recent(query?: ToolHistoryQuery): Promise<ToolHistoryRecord[]>;
  /** Writes what is waiting. A failure goes to `onError`. */
  close(): Promise<void>;
}

/** Calls are turned into lines so many at a time, which is cheaper than one by one between requests. */
const BATCH = 64;

/** Records every tool call of an agent, its children or an MCP server, and never delays or fails one. */
export function toolHistory(options: ToolHistoryOptions = {}): ToolHistory {
  checkOptions('toolHistory()', options, ['file', 'keep', 'flushMs', 'rotateAt', 'onError', 'secrets', 'maxChars']);
  const { file, keep = 1000, flushMs, rotateAt = 5000, onError = warn } = options;
  checkInteger({ keep, rotateAt }, 1);
  checkRange({ flushMs }, 1, MAX_TIMER_MS);
  const redact = redactor(options, 500);
  // Not even a faulty `onError` may fail a call.
  const report = (error: AgentError): void =>
    void Promise.resolve(error)
      .then(onError)
      .catch(() => warn(error));
  const journal =
    file === undefined
      ? undefined
      : new Journal(new HistoryFile(checkPath(file), rotateAt), { flushMs, report, collect });
  const watcher = new CallWatcher();
  const fresh: EndedCall[] = [];
  // As text, which holds on to no large result, and gives each reader a copy.
  const lines: string[] = [];

  function collect(): void {
    for (const call of fresh.splice(0)) {
      try {
        const line = lineOf(call, redact);
        if (lines.push(line) >= 2 * keep) lines.splice(0, keep);
        journal?.add(line);
      } catch (cause) {
        report(
          new AgentError('tool_history', `A call of ${call.event.name} was not recorded: ${messageOf(cause)}`, {
            cause,
          }),
        );
      }
    }
  }

  return {
    name: 'tool-history',
    ...watcher.hooks,
    onEvent(event, scope) {
      const call = watcher.endedBy(event, scope);
      if (!call) return;
      journal?.schedule();
      if (fresh.push(call) === BATCH) collect();
    },
    async recent({ limit = keep, offset, tool, since = 0 } = {}) {
      checkInteger({ limit }, 0, undefined, 'invalid_input');
      checkInteger({ offset }, Number.MIN_SAFE_INTEGER, undefined, 'invalid_input');
      const from = instant('since', since);
      collect();
      const matches = ((await journal?.tail(keep)) ?? lines.slice(-keep))
        .map((line): ToolHistoryRecord => JSON.parse(line))
        .filter((record) => record.at >= from && (tool === undefined || record.tool === tool));
      return matches.slice(offset ?? -limit).slice(0, limit);
    },
    close: async () => journal?.flush(false),
  };
}

function lineOf({ event, session, at, ms }: EndedCall, redact: Redactor): string {
  const { id: callId, name: tool, path, parentCall, status } = event;
  const found = new Set<string>();
  const args = event.args && redact.json(event.args, found);
  const answer = event.answer && (redact.json(event.answer, found) as ApprovalAnswer);
  const output = redact.text(textOf(event.content), found);
  const record: ToolHistoryRecord = {
    v: 1,
    at,
    session,
    path,
    callId,
    parentCall,
    tool,
    args,
    answer,
    status,
    output,
    ms,
  };
  return JSON.stringify(record);
}

function warn({ message, code }: AgentError): void {
  process.emitWarning(message, { code });
}
