import { compaction } from '@x/context';
import { defaultGuard } from '@x/guard';
import { createConversation as withMiddleware } from '../../agent-base/test/faults/adapter.mjs';

export const createConversation = (options) => withMiddleware(options, [defaultGuard(), compaction()]);
