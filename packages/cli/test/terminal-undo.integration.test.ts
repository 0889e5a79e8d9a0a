import { describe, expect, test } from 'vitest';
import { repl } from './tmux.js';
import { edit, run, sh, trustedRepository } from './work.js';
import { call } from './world.js';

describe.concurrent('undo', () => {
  test("takes back files and turns, but not the user's edits or git's state", async (t) => {
    const files = { 'a.txt': 'one\ntwo\nthree\nfour\n' };
    const args = ['--allow', 'execute_command', '--allow', 'edit_file'];
    const { model, enter, shows, read, write, place } = await repl(t, files, { args, prepare: trustedRepository });
    const replies = {
      First: edit('a.txt', 'one', '一'),
      Second: run('echo new > b.txt'),
      Third: edit('a.txt', 'two', '2'),
    };
    for (const [message, reply] of Object.entries(replies)) {
      model.replies.push(reply, `${message} done.`);
      enter(message);
      await shows(new RegExp(`${message} done.*\n\n>$`, 's'));
    }
    write({ 'a.txt': '一\n2\nthree\nmine\n' });
    const git = () => sh(place, 'find .git -type f | sort | xargs cksum');
    const before = git();
    enter('/diff');
    await shows(/a\.txt\n@@ line 1\n-one\n-two\n\+一\n\+2\n three\n mine\nb\.txt \(new\)\n@@ line 1\n\+new\n\n>$/);
    enter('/undo');
    await shows(/Put back: a\.txt.*back before "Third".*\n\n>$/s);
    expect(read('a.txt')).toBe('一\ntwo\nthree\nmine\n');
    enter('Next');
    await shows(/Heard: Next.*\n\n>$/s);
    expect(JSON.stringify(model.requests.at(-1))).toMatch(/^(?!.*Third).*Second done/);
    enter('/rewind');
    await shows(/1 +First\n2 +Second\n3 +Next\nGo back to before which\?$/);
    enter('1');
    await shows(/Undo these too\? \S+$/);
    enter('y');
    await shows(/Deleted: b\.txt.*Not undone:\n- any effect on git.*`echo new >\sb\.txt`.*New session.*\n\n>$/s);
    expect([read('a.txt'), read('b.txt'), git()]).toEqual(['one\ntwo\nthree\nmine\n', undefined, before]);
  });
});

describe.concurrent("calls that are not the model's own", () => {
  test("a script's calls are shown, asked about, covered by grants and undone", async (t) => {
    const { model, enter, shows, screen, read } = await repl(t, { 'a.txt': '古い' }, { prepare: trustedRepository });
    const code = `const { text } = await tools.read_file({ path: 'a.txt' });
for (const path of ['b.txt', 'c.txt']) await tools.write_file({ path, content: text });
await tools.execute_command({ command: 'echo one\\necho two > d.txt; exit 3' });`;
    model.replies.push(call('run_code', { code }), 'Done.');
    enter('Go');
    await shows(
      /● run_code\n {2}│ const \{ text \}.*├ read_file a\.txt: 6 bytes.*asks to run write_file.*Allow\? \S+$/s,
    );
    enter('a');
    await shows(
      /├ write_file b\.txt: created\n {2}├ write_file c\.txt: created.*allow exactly this command.*Allow\? \S+$/s,
    );
    enter('y');
    await shows(/├ execute_command echo one.*: exit code 3\n {2}│ one\n.*Done\..*\n\n>$/s);
    expect(screen().match(/● run_code|├ read_file/g)).toHaveLength(2);
    enter('/undo');
    await shows(/d\.txt\nUndo these too\? \S+$/);
    enter('n');
    await shows(/Deleted: b\.txt, c\.txt.*d\.txt: you chose to keep it/s);
    expect([read('b.txt'), read('d.txt')]).toEqual([undefined, 'two\n']);
  });

  test("a child's edits are asked about once, and undone", async (t) => {
    const { model, enter, shows, read } = await repl(t, { 'a.txt': 'one two' }, { prepare: trustedRepository });
    const steps = {
      Go: [call('spawn_agent', { name: 'helper', system_prompt: 'Help.', task: 'Count' }), call('wait_agent'), 'Done.'],
      Count: [edit('a.txt', 'one', '1'), edit('a.txt', 'two', '2'), 'Counted.'],
    };
    const reply = ({ messages }) =>
      steps[JSON.stringify(messages[1].content).includes('Count') ? 'Count' : 'Go'].shift() ?? 'Done.';
    model.replies.push(...Array(8).fill(reply));
    enter('Go');
    await shows(/helper asks to run edit_file.*Allow\? \S+$/s);
    enter('a');
    await shows(/Done\..*\n\n>$/s);
    expect(read('a.txt')).toBe('1 2');
    enter('/undo');
    await shows(/Put back: a\.txt/);
    expect(read('a.txt')).toBe('one two');
  });
});
