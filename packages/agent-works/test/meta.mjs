// A contender for bench/run.mjs: the kernel with zod schemas, after loading all of the meta package.
import '@x/agent-works';
import '@x/agent-works/providers';
import { agentWorks } from '../../../bench/lib/agent-works.mjs';
import { zodSchema } from '../../../bench/lib/zod-schema.mjs';

export const create = agentWorks({ schema: zodSchema });
