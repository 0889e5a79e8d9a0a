import assert from 'node:assert/strict';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { CliEventPrinter } from '@x/cli';

const written: string[] = [];
const printer = new CliEventPrinter({ write: (text) => written.push(text) });
await createAgent({ model: scriptedModel(['Hello']) }).run('Hi', { onEvent: printer.print });
assert.match(written.join(''), /Hello/);
