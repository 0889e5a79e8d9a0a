// An agent that finds and changes a setting in a file, under one root and with approval.
// Offline, it prints: port = 8080
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent } from '@x/agent-base';
import { createFiles, fsTools } from '@x/tools-fs';
import { exampleModel } from './model.js';

const root = await mkdtemp(join(tmpdir(), 'example-'));
const files = createFiles({ root });
await files.write('config/server.toml', 'host = "localhost"\nport = 3000\n');

const model = exampleModel([
  { calls: [{ name: 'search_files', args: { pattern: 'port' } }] },
  { calls: [{ name: 'edit_file', args: { path: 'config/server.toml', old_text: '3000', new_text: '8080' } }] },
  'The server now listens on 8080.',
]);
const agent = createAgent({
  model,
  tools: fsTools({ root }),
  approve: ({ tool }) => (tool === 'edit_file' ? 'allow-once' : 'deny'),
});

await agent.run('Make the server listen on port 8080.');
console.log((await files.read('config/server.toml')).text);
await rm(root, { recursive: true });
