import { memoryStore } from '@x/agent-base';
import { describe } from 'vitest';
import { testStore } from '../test/every-store.js';
import { scratch } from '../test/stores.js';
import { fileStore } from './index.js';

describe('memory', () => testStore(memoryStore));
describe('five methods', () => testStore(() => ({ ...memoryStore(), watch: undefined, watchAll: undefined })));
describe('file', () => testStore(() => fileStore(scratch())));
