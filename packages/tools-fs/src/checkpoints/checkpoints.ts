import { resolve } from 'node:path';
import { type CallContext, type Middleware, messageOf, type Session } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { type FilesOptions, rootOf } from '../files.js';
import { locate, type Place } from '../locate.js';
import type { ChangedFile, Checkpoint, Undone } from './undo.js';
import type { Store, Watch } from './watch.js';

/** Options of `checkpoints`. `root`, `cwd` and `hidden` are those of the file tools. A hidden file is never copied. */
export interface CheckpointOptions extends Pick<FilesOptions, 'root' | 'cwd' | 'hidden'> {
  /** Where versions of files are kept. */
  readonly directory: string;
  /** Whether the files that commands change are found, which needs git. Default true. */
  readonly commands?: boolean;
  /** Says that a call changes nothing, although its tool could. */
  readonly changesNothing?: (call: CallContext) => boolean | Promise<boolean>;
}

/** What a session has changed from some point on. */
export interface SessionChanges {
  readonly files: readonly ChangedFile[];
  /** Files that changed, but were too large or too secret to save. */
  readonly unsaved: readonly string[];
  /** Calls that may have done more than change `files`. With `isUnknown`, even their changes to files are not known. */
  readonly calls: readonly { readonly tool: string; readonly command?: string; readonly isUnknown?: boolean }[];
  /**
   * Takes the changes out of the files, or out of those for which `only` holds. Edits made by others stay.
   * `only` is also asked about each directory that was made or removed, with a path that ends in `/`.
   */
  undo(only?: (file: ChangedFile) => boolean): Promise<Undone>;
}

/** Middleware that records what each call does to files. */
export interface Checkpoints extends Required<Pick<Middleware, 'name' | 'wrapTool' | 'onEnd'>> {
  /** The changes of the session and its children, from a position in its log on. */
  changes(session: Session, options?: { readonly from?: number }): Promise<SessionChanges>;
  /** Deletes the versions that were last used before this time, in epoch milliseconds. */
  prune(before: number): Promise<void>;
}

const NOTE = 'fs.checkpoint';
const FILE_TOOLS = ['write_file', 'edit_file', 'append_file', 'move_file', 'delete_file', 'make_directory'];
const SLOW_MS = 1000;

const isFileTool = ({ tool }: CallContext): boolean => FILE_TOOLS.includes(tool.name);

/** Saves files around each call that can change them, so that the changes can be shown and undone. Put it last in `use`. */
export function checkpoints(options: CheckpointOptions): Checkpoints {
  checkOptions('checkpoints()', options, ['root', 'cwd', 'hidden', 'directory', 'commands', 'changesNothing']);
  const root = rootOf(options);
  const directory = resolve(options.directory);
  const recording = new Set<Promise<void>>();
  let scans = options.commands ?? true;
  const load = async (): Promise<typeof import('./store.js') & { store: Store }> => {
    const parts = await import('./store.js');
    return { ...parts, store: parts.openStore(root, directory) };
  };

  async function watchFor({ tool, args, signal }: CallContext): Promise<Watch | undefined> {
    const { store, watchPaths, watchTree } = await load();
    if (!FILE_TOOLS.includes(tool.name))
      return scans && tool.annotations?.runsCommands ? watchTree(store, signal) : undefined;
    const { path, from, to } = args as Record<string, unknown>;
    const follows = tool.name !== 'move_file' && tool.name !== 'delete_file';
    const named = [path, from, to].filter((one) => typeof one === 'string');
    // The tool refuses a path that cannot be located.
    const places = await Promise.all(named.map((one) => locate(root, one, follows).catch(() => undefined)));
    const isUntouched = (place: Place): boolean => tool.name === 'make_directory' && place.stats !== undefined;
    return watchPaths(
      store,
      places.flatMap((place) => (place && !isUntouched(place) ? place.real : [])),
    );
  }

  function giveUp(call: CallContext, error: unknown): undefined {
    if (error instanceof Error && error.name === 'AbortError') return;
    // What made one scan fail, such as a huge tree or a missing git, would slow down every command.
    if (!isFileTool(call)) scans = false;
    const what = isFileTool(call) ? `this ${call.tool.name} changes` : 'commands change';
    call.warn('no_checkpoint', `What ${what} cannot be undone. ${messageOf(error)}`);
  }

  async function record(call: CallContext, watch: Watch | undefined, at: number): Promise<void> {
    const { name: tool, annotations } = call.tool;
    const { command } = call.args as { command?: unknown };
    const changes = await watch?.changes().catch((error) => giveUp(call, error));
    const checkpoint: Checkpoint = {
      ...{ v: 1, tool, at, files: [], unsaved: [], ...changes },
      ...(annotations?.runsCommands && typeof command === 'string' && { command: command.slice(0, 200) }),
      ...(changes ? { isScan: !isFileTool(call) } : { isUnknown: true }),
    };
    // The files have changed even if the run is now cancelled.
    call.note(NOTE, checkpoint, { keep: true });
  }

  return {
    name: 'checkpoints',
    async wrapTool(call, next) {
      const { readOnly, runsCommands, openWorld, destructive } = call.tool.annotations ?? {};
      const hasEffect = isFileTool(call) || (!readOnly && (runsCommands || openWorld || destructive));
      if (!hasEffect || call.answer?.decision === 'deny' || (await options.changesNothing?.(call))) return next();
      await Promise.all(recording);
      const notice = setTimeout(() => call.emit('checkpoint-slow', {}), SLOW_MS);
      const watch = await watchFor(call).catch((error) => giveUp(call, error));
      clearTimeout(notice);
      const at = Date.now();
      let mayHaveRun = true;
      try {
        const result = await next();
        // A file tool that refuses has changed nothing, and a change that it found in its way is someone else's.
        const refused = isFileTool(call) && result?.status === 'error' && !result.threw;
        mayHaveRun = result !== undefined && !refused && !['denied', 'invalid'].includes(result.status);
        return result;
      } finally {
        // The comparison goes on beside the next model request. The next change, and the run's end, wait for it.
        const done: Promise<void> = (mayHaveRun ? record(call, watch, at) : Promise.resolve())
          .finally(watch?.close)
          .catch((error) => giveUp(call, error))
          .finally(() => recording.delete(done));
        recording.add(done);
      }
    },
    async onEnd() {
      await Promise.all(recording);
    },
    async changes(session, { from = 0 } = {}) {
      // Read when asked, since a reducer would make every turn of a long session load all of them.
      await session.load({ from });
      const own = session.slice(from).flatMap((entry) => {
        const checkpoint = entry.type === 'note' && entry.key === NOTE && (entry.value as unknown as Checkpoint);
        return checkpoint && checkpoint.v === 1 ? checkpoint : [];
      });
      const { store, reversalsOf, restore } = await load();
      const files = await reversalsOf(store, own);
      return {
        files,
        unsaved: [...new Set(own.flatMap(({ unsaved }) => unsaved))],
        calls: own.flatMap(({ tool, command, isScan, isUnknown }) =>
          isScan || isUnknown ? { tool, command, isUnknown } : [],
        ),
        undo(only = () => true) {
          const calls = own.map(({ made, removed, isScan: duringCommand = false }) => {
            const isChosen = (path: string) =>
              only({ path: `${path}/`, before: undefined, after: undefined, duringCommand });
            return { made: made?.filter(isChosen), removed: removed?.filter(isChosen) };
          });
          return restore(store, files.filter(only), calls);
        },
      };
    },
    async prune(before) {
      const { store, prune } = await load();
      await prune(store, before);
    },
  };
}
