// This file imports nothing, so that a workflow engine can run it in its sandbox.

/** The two halves of the loop. `perform` appends what it did, and gives a result when the run ends or pauses. */
export interface Engine<Action, Result> {
  plan(): Action | Promise<Action>;
  perform(action: Action): Promise<Result | undefined>;
}

/** The one loop. */
export async function drive<Action, Result>(engine: Engine<Action, Result>): Promise<Result> {
  for (;;) {
    const result = await engine.perform(await engine.plan());
    if (result !== undefined) return result;
  }
}
