import type { Client, ScheduleOptions } from '@temporalio/client';
import { type Agent, AgentError } from '@x/agent-base';
import type { Runner } from '@x/runner';
import { checkSchedule, fireSchedule, Schedules, type StoredSchedule } from '@x/runner/driver';
import { firstFiring, skippedFirings } from './clock-changes.js';
import { SCHEDULE_WORKFLOW, type Settings } from './protocol.js';
import { failWith, temporalId, workflowsOf } from './workflows.js';

/** The schedules of one task queue. Temporal has their times, and the store their input. */
export interface TemporalSchedules extends Pick<Runner, 'schedule' | 'unschedule'> {
  /** Queues the run of the firing at `time`, and wakes its session. */
  fire(name: string, time: number): Promise<void>;
}

export function schedulesOf(
  agent: Pick<Agent, 'enqueue' | 'store'>,
  client: Client,
  taskQueue: string,
  settings: Settings,
): TemporalSchedules {
  // Under a name of their own, so that no embedded runner fires them too.
  const records = new Schedules(agent, `temporal/${taskQueue}`);
  const idOf = (name: string) => temporalId(`${taskQueue}/schedule`, name);

  async function remove(name: string): Promise<void> {
    const failed = failWith(`Could not remove schedule "${name}"`, undefined, 'ScheduleNotFoundError');
    await client.schedule.getHandle(idOf(name)).delete().catch(failed);
  }

  return {
    async schedule(name, given) {
      const schedule = await checkSchedule(name, given);
      const args = [{ ...settings, schedule: name }];
      const cronExpressions = [...toTemporalCron(schedule), ...(await skippedFirings(schedule, Date.now()))];
      const options: ScheduleOptions = {
        scheduleId: idOf(name),
        spec: { cronExpressions, timezone: schedule.timezone },
        action: { type: 'startWorkflow', workflowType: SCHEDULE_WORKFLOW, workflowId: idOf(name), taskQueue, args },
        // While a firing waits for a worker, later ones are skipped. So all that are missed make one run.
        policies: { overlap: 'SKIP' },
      };
      await records.set(name, schedule);
      const failed = `Could not store schedule "${name}"`;
      if (await client.schedule.create(options).catch(failWith(failed, undefined, 'ScheduleAlreadyRunning'))) return;
      await client.schedule
        .getHandle(options.scheduleId)
        .update((old) => ({ ...old, spec: options.spec, action: options.action }))
        .catch(failWith(failed));
    },
    async unschedule(name) {
      await records.set(name, undefined);
      await remove(name);
    },
    async fire(name, time) {
      const schedule = await records.get(name);
      // `deleteOwner` deletes an owner's schedules from the store alone.
      if (!schedule) return remove(name);
      const session = await fireSchedule(agent, settings.agent, schedule, await firstFiring(schedule, time));
      await workflowsOf(client, taskQueue, settings).wake(session);
    },
  };
}

/** Temporal takes a sixth field for the year, and wants both day fields to match where cron is content with either. */
function toTemporalCron({ name, cron }: StoredSchedule): string[] {
  if (cron.startsWith('@')) return [cron];
  const fields = cron.replaceAll('?', '*').split(/\s+/);
  const [second, minute, hour, day, month, weekday, year = '*'] = fields.length === 5 ? ['0', ...fields] : fields;
  if (!hour || /[#+]|[lw](?!ed)/i.test(`${day} ${weekday}`)) {
    const found = `Schedule "${name}" has the cron line ${JSON.stringify(cron)}`;
    throw new AgentError('config', `${found}, but Temporal's schedules take no L, W, #, + or single date.`);
  }
  const line = (...days: unknown[]) => [second, minute, hour, days[0], month, days[1], year].join(' ');
  return day === '*' || weekday === '*' ? [line(day, weekday)] : [line(day, '*'), line('*', weekday)];
}
