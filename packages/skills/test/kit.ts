import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { textOf } from '@x/agent-base';
import { onTestFinished } from 'vitest';

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A scratch directory that holds these files. */
export function tree(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skills-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return write(root, files);
}

export const md = (name, body = `Body of ${name}.`, extra = '') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${extra}---\n${body}\n`;
export const call = (name, args = {}) => ({ calls: [{ name, args }] });
export const said = (request) => request.messages.map(({ content }) => textOf(content)).join('\n');
export const last = (request) => textOf(request.messages.at(-1).content);
export const toolNames = (request) => request.tools.map(({ name }) => name);
export const names = ({ skills }) => skills.map(({ name }) => name);
export const codes = ({ problems }) => problems.map(({ code }) => code);

export const RELEASE = `name: release
description: Ships a version.
parameters:
  - name: env
    enum: [staging, prod]
  - name: version
    type: string
    default: 1.10
  - name: replicas
    type: integer
    default: 2
phases:
  - name: Ship to {{env}}
    steps:
      - Tag {{ version }}
      - tool: scale
        args: { count: "{{replicas}}" }
`;
