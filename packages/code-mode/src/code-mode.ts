import { defineTool, type Middleware, toolResult } from '@x/agent-base';
import { type CodeModeOptions, RUN_CODE, SEARCH_TOOLS, settingsOf } from './options.js';
import { declareMatches, GUIDE, toolPresenter } from './prompt/present.js';

/** Lets the model call its tools from a script, with the tool `run_code`, and read only what the script returns. */
export function codeMode(options: CodeModeOptions = {}): Middleware {
  const settings = settingsOf(options);
  const present = toolPresenter(settings);
  let runner: Promise<typeof import('./script/run-script.js')> | undefined;

  const runCode = defineTool({
    name: RUN_CODE,
    description: GUIDE,
    input: { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] },
    // Every effect of a script is a nested call, so it may be entered again.
    annotations: { idempotent: true, internal: true },
    serial: true,
    // Each call has its own timeout, and computing and sleeping have their limits.
    timeoutMs: Number.POSITIVE_INFINITY,
    async execute(args, context) {
      runner ??= import('./script/run-script.js');
      return (await runner).runScript((args as { code: string }).code, context, settings);
    },
  });

  return {
    name: 'code-mode',
    // Tool search keeps offering a tool that the instructions name.
    instructions: `Use ${RUN_CODE} to chain, loop over or filter tool calls in one step.`,
    tools: [runCode],
    // Script-only tools are hidden from the request and not from the step. So every `wrapStep` can still take a tool
    // away from scripts, in whichever order the middleware stands, and the log says which tools a script had.
    async wrapRequest(attempt, next) {
      const tools = await present(attempt);
      return tools ? next({ request: { ...attempt.request, tools } }) : next();
    },
    async wrapTool(call, next) {
      const { name } = call.tool;
      if (call.parentCall !== undefined || (name !== SEARCH_TOOLS && !settings.isScriptOnly(name))) return next();
      // A child agent without `run_code` calls its tools directly.
      if (!(await call.offeredTools()).includes(runCode)) return next();
      if (name === SEARCH_TOOLS) return declareMatches(call, await next(), settings);
      const advice = `Call ${RUN_CODE} with a script such as: return await tools[${JSON.stringify(name)}](args)`;
      return toolResult(`Only scripts can call "${name}". ${advice}`, { status: 'invalid' });
    },
  };
}
