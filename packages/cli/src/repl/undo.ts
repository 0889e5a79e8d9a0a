import { AgentError, type Reducer, textOf } from '@x/agent-base';
import { forkSession } from '@x/sessions';
import type { Checkpoints, SessionChanges } from '@x/tools-fs';
import { newSessionId } from '../state/sessions.js';
import { viewChanges } from '../terminal/approval.js';
import { confirm } from '../terminal/questions.js';
import { columnsOf, oneLine, plural } from '../terminal/text.js';
import type { Repl } from './repl.js';

const MAX_LISTED = 20;

/** A run that the user began, by the position of its first entry. */
interface TurnStart {
  readonly position: number;
  text?: string;
}

const turns: Reducer<TurnStart[]> = {
  name: 'cli.turns.1',
  initial: () => [],
  apply(all, entry, position) {
    const last = all.at(-1);
    if (entry.type === 'start') all.push({ position });
    else if (entry.type === 'input' && entry.source === 'user' && last) {
      last.text ??= textOf(entry.content.slice(0, 1)).slice(0, 200);
    }
  },
};

/** `/diff` */
export async function showDiff({ agent, session, terminal }: Repl, checkpoints: Checkpoints): Promise<void> {
  const { files, unsaved } = await checkpoints.changes(await agent.session(session));
  terminal.screen.above(await viewChanges(files, terminal.screen));
  if (unsaved.length > 0) terminal.say(`Also changed, and too large or secret to show: ${named(unsaved)}`, 'yellow');
  else if (files.length === 0) terminal.say('This session has changed no files.');
}

/** `/undo` and `/rewind`. `which` is a turn's number, `last`, or empty to ask. */
export async function rewind(repl: Repl, checkpoints: Checkpoints, which: string, signal: AbortSignal): Promise<void> {
  const { agent, terminal, options } = repl;
  const session = await agent.session(repl.session);
  const turn = await chooseTurn(
    repl,
    session.reduce(turns).filter(({ text }) => text !== undefined),
    which,
    signal,
  );
  if (!turn) return;
  // Holding the session keeps another process from running it meanwhile.
  const { scope, close } = await agent.open({ session: session.id, wait: false });
  const id = newSessionId(repl.name);
  try {
    const changes = await checkpoints.changes(scope.session, { from: turn.position });
    const doubtful = changes.files.filter((file) => file.duringCommand && !file.problem).map(({ path }) => path);
    if (doubtful.length > 0) {
      terminal.say(`These changed while a command ran, so what you saved in that time goes too: ${named(doubtful)}`);
    }
    const undoesAll = doubtful.length === 0 || (await confirm(terminal, 'Undo these too?', signal));
    if (undoesAll === undefined) return;
    if (turn.position > 0) await forkSession(agent.store, session.id, { before: turn.position, id });
    await undoFiles(repl, changes, undoesAll ? [] : doubtful);
  } finally {
    await close();
  }
  for (const grant of (await options.grants?.list(session.id)) ?? []) {
    if (grant.session) await options.grants?.add({ ...grant, session: id });
  }
  terminal.say(
    `The conversation is back before "${oneLine(turn.text ?? '', 40)}". The longer one stays as ${session.id}.`,
  );
  await repl.switchTo(id, signal);
}

async function chooseTurn({ terminal }: Repl, all: readonly TurnStart[], which: string, signal: AbortSignal) {
  if (all.length === 0) throw new AgentError('invalid_input', 'There is nothing to undo in this session.');
  if (which === 'last') return all.at(-1);
  const rows = all.map(({ text = '' }, at) => [String(at + 1), text]);
  if (!which) terminal.say(columnsOf(rows.slice(-MAX_LISTED), terminal.screen.columns));
  const given = which || (await terminal.read({ question: 'Go back to before which? ', signal }))?.trim();
  const turn = all[Number(given) - 1];
  if (given && !turn) throw new AgentError('invalid_input', `Give a number from 1 to ${all.length}.`);
  return turn;
}

async function undoFiles({ terminal }: Repl, changes: SessionChanges, spared: readonly string[]): Promise<void> {
  const skipped = new Set(spared);
  const { restored, left, directories, copies } = await changes.undo(({ path, duringCommand }) =>
    path.endsWith('/') ? !duringCommand || spared.length === 0 : !skipped.has(path),
  );
  const created = new Set(changes.files.flatMap(({ path, before }) => (before ? [] : path)));
  const [deleted, back] = [restored.filter((path) => created.has(path)), restored.filter((path) => !created.has(path))];
  if (back.length > 0) terminal.say(`Put back: ${named(back)}`);
  if (deleted.length > 0) terminal.say(`Deleted: ${named(deleted)}`);
  if (restored.length === 0) {
    terminal.say(
      directories.length > 0 ? `Only empty directories changed: ${named(directories)}` : 'No file was changed.',
    );
  }
  if (copies) terminal.say(`What was replaced is kept in ${copies}`, 'dim');
  const calls = (areUnknown: boolean): string[] => {
    const own = changes.calls.filter(({ isUnknown = false }) => isUnknown === areUnknown);
    return [...new Set(own.map(({ tool, command }) => (command ? `\`${oneLine(command, 50)}\`` : tool)))];
  };
  const [unknown, followed] = [calls(true), calls(false)];
  const files = [
    ...left.map(({ path, problem }) => `${path}: ${problem}`),
    ...spared.map((path) => `${path}: you chose to keep it`),
    ...changes.unsaved.map((path) => `${path}: it was ignored, too large or too secret to save`),
  ];
  const lines = [
    ...files.slice(0, MAX_LISTED),
    files.length > MAX_LISTED && `and ${plural(files.length - MAX_LISTED, 'more file')}`,
    unknown.length > 0 && `any effect of ${named(unknown)}`,
    followed.length > 0 && `any effect on git, on ignored files or outside the project, of ${named(followed)}`,
  ].filter(Boolean);
  if (lines.length > 0) terminal.say(['Not undone:', ...lines].join('\n- '), 'yellow');
}

function named(paths: readonly string[]): string {
  const more = paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : '';
  return paths.slice(0, MAX_LISTED).join(', ') + more;
}
