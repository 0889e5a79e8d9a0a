import { defineTool, type Session, type Tool } from '@x/agent-base';
import { z } from 'zod';

/** One line of a checklist. */
export type PlanStep = { readonly step: string; readonly status: 'pending' | 'in_progress' | 'completed' };

const NOTE = 'multi-agent.plan';

/** `update_plan`, by which the model keeps a checklist. Each change is sent as the `custom` event `plan`. */
export function planTools(): Tool[] {
  const step = z.object({ step: z.string().trim().min(1), status: z.enum(['pending', 'in_progress', 'completed']) });
  const updatePlan = defineTool({
    name: 'update_plan',
    description:
      'Keep a checklist for work of several steps. Send the whole list each time, with at most one step in progress.',
    input: z.object({
      plan: z
        .array(step)
        .refine(
          (steps) => steps.filter(({ status }) => status === 'in_progress').length <= 1,
          'At most one step can be in_progress.',
        ),
      explanation: z.string().nullish().describe('Why the plan changed.'),
    }),
    annotations: { readOnly: true, internal: true },
    execute({ plan, explanation }, { note, emit }) {
      note(NOTE, plan);
      emit('plan', explanation ? { plan, explanation } : { plan });
      return `Plan updated: ${plan.filter(({ status }) => status === 'completed').length} of ${plan.length} steps completed.`;
    },
  });
  return [updatePlan];
}

/** A session's newest checklist. */
export function planOf(session: Session): readonly PlanStep[] {
  return (session.notes.get(NOTE) as readonly PlanStep[] | undefined) ?? [];
}
