import assert from 'node:assert/strict';
import { localEmbedder } from '@x/search';

// The optional peer is not installed here.
const embed = async () =>
  localEmbedder().embed(['erase files'], { kind: 'query', signal: AbortSignal.timeout(10_000) });
await assert.rejects(embed, /could not load @huggingface\/transformers/);
