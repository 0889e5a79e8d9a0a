import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { createShell } from '../shell.js';

const GIT = 'git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm first';

function repository(base, more = 'true') {
  const cwd = join(base, 'project');
  const files = 'echo one > a.txt && echo two > src/b.ts && echo outside > ../outside.txt';
  execSync(`mkdir -p project/src && cd project && ${files} && ${GIT} && ${more}`, { cwd: base, env: env(base) });
  return { cwd, shell: createShell({ cwd, env: env(base) }) };
}
const env = (HOME) => ({ PATH: process.env.PATH, HOME });

const base = mkdtempSync(join(tmpdir(), 'review-'));
const links = 'ln -s ../outside.txt out && ln -s .env plain && ln -s ../.. src/up && ln -s ../gone broken';
const { shell } = repository(base, `echo KEY=1 > .env && ${links} && mkdir odd && touch odd/--output=x`);
afterAll(() => rmSync(base, { recursive: true }));

const rows = (text) => text.trim().split(/\n\s*/);

test.each(
  rows(`
  ls -la src && pwd; wc -l src/*.ts
  cat a.txt | sort -r | uniq -c | head -5 2>/dev/null
  cd src && cat ../a.txt 2>&1
  grep -rn "/api/users" src
  grep -rn KEY --include=*.ts .
  rg -n KEY
  find . -name '*.ts' -not -path './node_modules/*'
  sed -n 1,20p a.txt
  echo '$(not run)'
  git status --short && git --no-pager diff HEAD~0 -- src
  git log --oneline -5; git show HEAD:a.txt; git branch -a`),
)('%s only reads', async (command) => {
  expect(await shell.review(command)).toEqual({ patterns: [], reads: true });
});

test.each([
  ['npm test 2>&1 | tail -20', ['npm test …']],
  ['npm test -- --run src/b.ts | tail -5', ['npm test …']],
  ['npm run build && npm run deploy', ['npm run build …', 'npm run deploy …']],
  ['git add -A && git commit -m "Move /a to ../b" && git push', ['git add …', 'git commit …', 'git push …']],
  ['git status; git branch new', ['git branch …']],
  ['git push --force', ['git push --force']],
  ['git push origin +main', ['git push origin +main']],
  ['git commit --amend -m x', ['git commit --amend -m x']],
  ["git rebase -x 'touch x' main", ["git rebase -x 'touch x' main"]],
  ['npm test --script-shell=src/b.ts', ['npm test --script-shell=src/b.ts']],
  ['npm test -- --require src/b.ts', ['npm test -- --require src/b.ts']],
  ['npx vitest run src', ['npx vitest run src …']],
  ['python3 -m pytest -x -k slow src', ['python3 -m pytest …']],
  ['cargo test -k --config=x', ['cargo test -k --config=x']],
  ['npm install', ['npm install']],
  ['python3 -m pip install left-pad', ['python3 -m pip install left-pad']],
  ['uv pip install left-pad', ['uv pip install left-pad']],
  ['git checkout -b new', ['git checkout …']],
  ['git checkout .', ['git checkout .']],
  ["git checkout '*.ts'", ["git checkout '*.ts'"]],
  ['git restore a.txt', ['git restore a.txt']],
  ['node -e 1', ['node -e 1']],
  ['make test', ['make test']],
  ['cd src && npm test', ['cd src && npm test …']],
  ['./ls', ['./ls']],
])('%s needs %j', async (command, patterns) => {
  expect((await shell.review(command)).patterns).toEqual(patterns);
});

test.each(
  rows(String.raw`
  ls $(touch x)
  ls "$HOME"
  ls [$(touch x)]
  cat <(ls)
  cat {a.txt,.env}
  $'\x6cs'
  ls > a.txt
  ls >&a.txt
  cat < ../outside.txt
  cat <<< x
  npm test >> log
  PAGER=x git log
  export A=1
  env ls
  ls &
  (ls)
  for a in b; do ls; done
  ls 'open
  cat a.txt | sh
  cat a.txt | node
  npx sh -c ls
  rm a.txt
  sort -o a.txt a.txt
  sort -ro a.txt
  sort --compress-program=x
  cd odd && sort *
  uniq a.txt b.txt
  sed -i s/a/b/ a.txt
  sed -n 1p a.txt -i
  find . -delete
  find . -exec ls {} +
  find -L .
  rg --pre x y
  tail -f a.txt
  cat ../outside.txt
  cat -- ../outside.txt
  cat ../*.txt
  echo ../*
  echo src/up/*
  echo ../*/../project/a.txt
  find . -name ../*.txt
  git commit -m ../*.txt
  cat ~/x
  cat out
  cat src/up/outside.txt
  cat src/up/../project/a.txt
  cat broken
  cat .env
  cat .e*
  cat .e""nv
  cat plain
  cat .git/config
  diff src odd
  grep -r KEY
  grep -R KEY src
  grep -e KEY .env
  grep -f .env a.txt
  rg --hidden KEY
  cd .. && ls
  cd && ls
  cd missing; cat a.txt
  false && cd src; cat ../a.txt
  cd src | cat ../a.txt
  mkdir ../new
  npm test --prefix=../other
  git add .env
  git -c core.pager=x log
  git -C .. status
  git config core.fsmonitor x
  git diff --output=x
  git diff --ext-diff
  git diff ../outside.txt a.txt
  git grep -O x
  git log --format=%G?
  git show HEAD:.env`),
)('%s is undecided', async (command) => {
  expect(await shell.review(command)).toEqual({ undecided: expect.any(String) });
});

test.each([
  ['git config core.fsmonitor "touch ran"', 'git status', 'core.fsmonitor'],
  ['git config diff.external "touch ran"', 'git diff', 'diff.external'],
  ['git config filter.a.clean "touch ran"', 'git add -A', 'filter.a.clean'],
  ['git config --global diff.a.textconv "touch ran"', 'git show', 'diff.a.textconv'],
  ['touch .git/hooks/post-index-change', 'git status', 'post-index-change'],
  ['git config core.worktree ../..', 'git status', 'beyond the project'],
  [
    `mkdir s && cd s && touch a && ${GIT} && cd .. && git add s 2>&1 && git -C s config core.fsmonitor "touch ../ran"`,
    'git status',
    'core.fsmonitor',
  ],
  ['echo KEY=1 > .env && git add .env', 'git diff --cached', 'shows .env'],
])('after %s, %s is undecided', async (setup, command, why) => {
  const { cwd, shell } = repository(scratch(), setup);
  expect((await shell.review(command)).undecided).toContain(why);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

test("a project's own program does not pass for the system's", async () => {
  const { cwd } = repository(scratch(), 'mkdir bin && touch bin/ls');
  const own = createShell({ cwd, env: { PATH: `bin:${process.env.PATH}` } });
  expect((await own.review('ls')).undecided).toContain('of its own');
});

test("git's variables count only where they change what it works on or runs", async () => {
  const review = (more) =>
    createShell({ cwd: join(base, 'project'), env: { ...env(base), ...more } }).review('git status');
  expect((await review({ GIT_SSL_CAINFO: '/dev/null', GIT_PS1_SHOWDIRTYSTATE: '1' })).patterns).toEqual([]);
  expect((await review({ GIT_DIR: '..' })).undecided).toContain('GIT_DIR');
});
