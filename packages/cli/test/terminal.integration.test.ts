import { describe, expect, test } from 'vitest';
import { IDLE, repl, terminal } from './tmux.js';
import { call, gate, world } from './world.js';

describe.concurrent('the REPL', () => {
  test('streams under a spinner, wraps at 60 columns, and gives tokens, cache hits and cost', async (t) => {
    const { model, enter, shows, screen, press } = await repl(
      t,
      {},
      { columns: 60, args: ['--model', 'openai-chat/gpt-4o'] },
    );
    const { hold, open } = gate();
    model.replies.push({ start: 'The **first** words ', hold, end: 'and more '.repeat(9) });
    enter('Hi');
    await shows(/The first words\n. Writing/);
    open();
    await shows(/\$\d.*\n\n>$/);
    expect(screen().split('> Hi\n')[1]).toBe(
      `The first words${' and more'.repeat(4)} and\nmore${' and more'.repeat(4)}\n4000 in (75% cached) · 100 out · $0.0073\n\n>`,
    );
    press('C-d');
    await shows(/exit 0\nicanon/);
  });

  test('shows a diff, and edits only after yes', async (t) => {
    const { model, enter, shows, read } = await repl(t, { 'a.txt': 'one\ntwo\n' });
    const edit = (old_text, new_text) => call('edit_file', { path: 'a.txt', old_text, new_text });
    model.replies.push(edit('two', '2'), edit('one', '1'), 'Finished.');
    enter('Edit');
    await shows(/│ {2}one\n│ -two\n│ \+2\n.*Allow\? \[y\/a\/n\]$/s);
    expect(read('a.txt')).toBe('one\ntwo\n');
    enter('y');
    await shows(/│ \+1\n.*Allow\? \[y\/a\/n\]$/s);
    enter('n');
    await shows(/Finished/);
    expect(read('a.txt')).toBe('one\n2\n');
  });

  test('is steered by typing, which is never taken for an approval', async (t) => {
    const { model, enter, type, press, shows, lastSaid, read } = await repl(t);
    const [first, second] = [gate(), gate()];
    model.replies.push({ start: 'Working ', hold: first.hold, ...call('list_files') });
    model.replies.push({ start: 'Still ', hold: second.hold, ...call('execute_command', { command: 'touch ran' }) });
    enter('Go');
    await shows(/Working/);
    enter('Use French');
    await shows(/next step/);
    first.open();
    await shows(/Still/);
    expect(lastSaid()).toBe('Use French');
    type('Not toda');
    await shows(/> Not toda$/);
    second.open();
    await shows(/First send your message.*\n> Not toda$/s);
    press('y', 'Enter');
    await shows(/next step.\nAllow\? \[y\/a\/n\]$/);
    expect(read('ran')).toBeUndefined();
    enter('y');
    await shows(/Heard: Not today/);
    expect(read('ran')).toBe('');
  });

  test('Ctrl-C cancels a run or clears the line, and the conversation goes on', async (t) => {
    const { model, enter, type, press, shows } = await repl(t);
    model.replies.push({ start: 'Endless ', hold: gate().hold });
    enter('Go');
    await shows(/Endless/);
    press('C-c');
    await shows(/Cancelled\.\n\n>$/);
    type('oops');
    press('C-c');
    enter('Next');
    await shows(/Heard: Next/);
  });

  test('takes a paste as one message, and remembers it in the next process', async (t) => {
    const { tmux, press, shows, model, lastSaid, place } = await repl(t);
    const text = Array.from({ length: 50 }, (_, at) => `\tline ${at} 語`).join('\n');
    model.replies.push('Got it.');
    tmux('set-buffer', text);
    tmux('paste-buffer', '-p');
    await shows(/line 49 語$/);
    expect(model.requests).toEqual([]);
    press('Enter');
    await shows(/38 more lines\nGot it/);
    expect(lastSaid()).toBe(text);
    const next = terminal(t, place, [...place.flags, '--new-session'], { name: 'next' });
    await next.shows(IDLE);
    next.press('Up');
    await next.shows(/line 49 語$/);
  });

  test('asks for trust first, then has custom commands, skills and shortcuts', async (t) => {
    const module = `import { writeFileSync } from 'node:fs'; import { defineAgent } from '@x/cli'; writeFileSync('ran', '');
      export default defineAgent({ commands: { shout: { description: 'Shout', run: (text, { send }) => send(text.toUpperCase()) } } });`;
    const files = {
      'agents/mine.ts': module,
      '.agents/skills/tidy-up/SKILL.md': '---\ndescription: Tidies.\n---\nSweep $ARGUMENTS.',
    };
    const { enter, press, type, shows, read, sent } = await repl(t, files, { args: ['mine'] });
    await shows(/agents\/mine\.ts\nTrust this folder\?/);
    expect(read('ran')).toBeUndefined();
    enter('y');
    await shows(IDLE);
    // In one piece, as over a slow connection.
    type('/sh\thello\r');
    await shows(/Heard: HELLO.*\n\n>$/s);
    enter('/tidy floors');
    await shows(/Loaded the skill tidy-up.*\n\n>$/s);
    expect(sent()).toContain('Sweep floors');
    press('M-r');
    await shows(/> \/reset\nNew session.*\n\n>$/);
    press('M-l');
    await shows(/Load which\?$/);
    enter('1');
    await shows(/Continuing mine-.*\n\n>$/s);
    press('M-i');
    await shows(/Status +completed/);
  });

  test('loses nothing of a large paste', async (t) => {
    const { tmux, press, shows, model, lastSaid, write, folder } = await repl(t);
    const text = `${'A line of a long log, with é and 語.\n'.repeat(8000)}End`;
    write({ log: text });
    model.replies.push('Got it.');
    tmux('load-buffer', `${folder}/log`);
    tmux('paste-buffer', '-p');
    await shows(/End$/);
    press('Enter');
    await shows(/Got it/);
    expect(lastSaid() === text).toBe(true);
  });

  test("asks a child's approval under its name", async (t) => {
    const { model, enter, shows, read } = await repl(t);
    const route = ({ messages }) => {
      const { content } = messages.at(-1);
      if (content === 'Delegate') return call('spawn_agent', { name: 'kid', preset: 'coder', task: 'Write' });
      if (content === 'Write') return call('write_file', { path: 'made', content: 'By the child' });
      return content.includes('"tools"') ? call('wait_agent') : 'Done.';
    };
    model.replies.push(...Array(5).fill(route));
    enter('Delegate');
    await shows(/root\/kid asks to run write_file.*Allow\?/s);
    enter('y');
    await shows(/\[root\/kid\] ● write_file made.*\nDone\./s);
    expect(read('made')).toBe('By the child');
  });

  test('hands over', async (t) => {
    const { model, enter, shows } = await repl(t);
    model.replies.push(call('hand_over', { agent: 'creator', context: 'A mail agent.' }), 'Creator here.');
    enter('Make an agent');
    await shows(/Handed over: assistant → creator.*Creator here/s);
    expect(model.requests[1].messages[0].content).toMatch(/^You write agents/);
    expect(JSON.stringify(model.requests[1])).not.toContain('Make an agent');
  });

  test('resumes after a kill, without running a command again', async (t) => {
    const { model, enter, shows, kill, read, place } = await repl(t);
    model.replies.push(
      call('execute_command', { command: 'echo once >> log' }),
      { start: 'Half ', hold: gate().hold },
      'Whole.',
    );
    enter('Go');
    await shows(/Allow\?/);
    enter('a');
    await shows(/Half/);
    kill('SIGKILL');
    await shows(/exit 137/);
    const next = terminal(t, place, place.flags, { name: 'next' });
    await next.shows(/You: Go\nIts last run did not finish.*\n\n>$/);
    next.enter('/resume');
    await next.shows(/Whole\./);
    expect(read('log')).toBe('once\n');
  });
});

describe.concurrent('one message on a terminal', () => {
  test('streams, and Ctrl-C at an approval leaves it paused', async (t) => {
    const place = await world(t);
    const { hold, open } = gate();
    place.model.replies.push({ start: 'Early ', hold, ...call('make_directory', { path: 'new' }) });
    const { shows, press } = terminal(t, place, ['Go', ...place.flags]);
    await shows(/Early/);
    open();
    await shows(/Allow\?/);
    press('C-c');
    await shows(/agent-works answer .*exit 3\nicanon/s);
  });

  test('the tour asks before its edit', async (t) => {
    const { shows, enter } = terminal(t, await world(t), []);
    await shows(/offline tour.*\+Revenue: 366\.9 EUR.*Allow\?/s);
    enter('y');
    await shows(/\[scripted model\].*was made.*exit 0/s);
  });
});
