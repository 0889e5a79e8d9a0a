import assert from 'node:assert/strict';
import { localEmbedder } from '@x/search';
import { createCatalog } from '@x/search/kit';

// The optional peer is not installed here.
const warnings: string[] = [];
const search = createCatalog([{ name: 'delete_file', description: 'Removes a file.' }], localEmbedder());
assert.deepEqual(await search('erase files', { warn: (_, message) => warnings.push(message) }), [0]);
assert.match(warnings.join(), /could not load @huggingface\/transformers/);
