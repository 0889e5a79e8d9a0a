import type { Middleware } from '@x/agent-base';
import { COMPLETE, type GuardContext, type LoopGuardOptions, loopGuard } from './loop-guard.js';
import { hasCalledTools } from './recent-calls.js';

/** Options of `toolEnforcement`. */
export interface ToolEnforcementOptions extends LoopGuardOptions {
  /** Goes on after the session has called a tool, in each run until that run has called one. */
  readonly everyRun?: boolean;
  /** Replaces the built-in test, which knows English phrases. */
  readonly describesAction?: (text: string, context: GuardContext) => boolean | Promise<boolean>;
}

const WILL = "I(?:'ll| will| am going to|'m going to| need to)|let me|let's";
const ADVERBS = '(?: (?:now|first|just|quickly|also|already|successfully|go ahead and|try to|start by))*';
const ACT =
  'check(?!: \\S)|search|look (?:(?:it|that|this) )?(?:up|for|into)|run(?! through)|execute|call(?! (?:this|these)\\b(?! tool))|invoke|fetch|retrieve|query|read|open|download|' +
  'install|delete|remove|send|save|(?:create|write|update|edit)[^.\\n]{0,30} file|use the \\S+ tool';
const ACTED = 'searched|executed|fetched|queried|downloaded|installed|deleted|sent|saved|booked|deployed|committed';
const ACTION = new RegExp(
  `\\b(?:(?:${WILL})${ADVERBS} (?:${ACT})|I(?:'ve| have)?${ADVERBS} (?:${ACTED}))\\b|<tool_call>|<function[= ]`,
  'i',
);
/** An offer or a question is not a promise to act. */
const OFFER = /\b(?:if|once|when|after|unless) you\b|\?\s*$/i;

const MESSAGE =
  'Your last reply described an action but called no tool, so nothing happened and the user did not see it. ' +
  'If no tool is needed, answer directly. Otherwise reply with only the tool call, and no apology.';

/** Withholds a reply that describes an action without calling a tool, and asks for the call. */
export function toolEnforcement(options: ToolEnforcementOptions = {}): Middleware {
  const { everyRun = false, describesAction = soundsLikeAction } = options;
  return loopGuard(
    {
      name: 'tool-enforcement',
      async check(context) {
        const { step, text, calledTools } = context;
        if (calledTools || step.tools.length === 0 || step.settings.toolChoice === 'none') return COMPLETE;
        if (!everyRun && hasCalledTools(step.session)) return COMPLETE;
        return (await describesAction(text, context))
          ? { action: 'nudge', withhold: true, message: MESSAGE }
          : COMPLETE;
      },
    },
    options,
  );
}

/** A typed answer is data, such as a draft or a quotation, and no promise of the model's own. */
function isTypedAnswer(text: string, { step }: GuardContext): boolean {
  return step.agent.output !== undefined && /^\s*[{["]/.test(text);
}

function soundsLikeAction(text: string, context: GuardContext): boolean {
  if (isTypedAnswer(text, context)) return false;
  const prose = text.replace(/```.*?```|^>[^\n]*/gms, '').replaceAll('’', "'");
  return prose.split(/(?<=[.!?])\s|\n/).some((sentence) => ACTION.test(sentence) && !OFFER.test(sentence));
}
