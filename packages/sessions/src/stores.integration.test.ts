import { describe } from 'vitest';
import { testStore } from '../test/every-store.js';
import { freshPostgres } from '../test/stores.js';

describe('postgres', () => testStore(freshPostgres));
