import { AgentError, sleep } from '@x/agent-works';
import { historyProblem, scriptedModel } from '@x/agent-works/testing';

const CONTEXT_WINDOW = 6000;
/** So that children live long enough to do something. */
const WEIGHTS = { spawn_agent: 6, wait_agent: 6, close_agent: 1, hand_over: 1, load_skill: 1 };
const fault = (code, retryable = true) => new AgentError(code, `Injected ${code}.`, { retryable, retryAfterMs: 1 });

/** A model that calls whatever it is offered, at random. Unless `world.isCalm`, it also fails in every way it can. */
export function chaoticModel(world) {
  const { random, record, nonce, mayDie } = world;
  const child = () => `c${random.below(3)}`;
  const effect = () => ({ nonce: nonce() });
  const argsOf = {
    pay: effect,
    refund: effect,
    email: effect,
    deploy: effect,
    mcp__bank__wire: () => ({ ...effect(), isFatal: !world.isCalm && random.chance(0.05) }),
    read: () => ({ ...effect(), size: random.pick([10, 2000, 6000, 60_000]) }),
    search_tools: () => ({ query: random.pick(['wire money', 'refund', 'deploy', 'agent', 'skill', 'hand over']) }),
    load_skill: () => ({ name: 'shipping' }),
    read_output: () => ({ ref: String(random.below(40)) }),
    spawn_agent: () => ({ name: child(), preset: 'coder', task: 'Work.', fork_history: random.pick(['none', 'all']) }),
    send_message: () => ({ agent_path: child(), message: 'More.', trigger: random.chance(0.5) }),
    wait_agent: () => ({}),
    close_agent: () => ({ agent_path: child() }),
    hand_over: () => ({ agent: random.pick(['main', 'billing']), context: 'Go on.' }),
  };
  const callOf = (name) => ({ name, args: argsOf[name](), id: random.pick(['', 'call_0', `id${nonce()}`]) });
  const faults = [
    () => fault(random.pick(['rate_limit', 'server', 'connection'])),
    () => fault(random.pick(['server', 'quota']), false),
    () => ({ text: 'Half of', error: fault('stream') }),
    () => ({ text: 'Cut \ud83d', finish: 'length' }),
    () => ({ calls: [{ name: 'pay', args: '{"nonce":"cu' }], finish: 'length' }),
    () => ({ calls: [{ name: 'email', args: '[1,' }, { name: 'no_such_tool' }] }),
    () => ({ calls: [callOf(random.pick(Object.keys(argsOf)))] }),
    () => ({ text: "I'll check that now." }),
    () => ({ reasoning: 'Hm.', usage: { input: 0, output: 0 } }),
    () => ({ text: 'No.', finish: 'refusal' }),
  ];

  async function answer({ tools = [] }) {
    await sleep(random.below(3));
    mayDie();
    if (!world.isCalm && random.chance(0.15)) {
      record({ type: 'fault' });
      return random.pick(faults)();
    }
    const known = tools.map(({ name }) => name).filter((name) => name in argsOf);
    if (known.length === 0 || random.chance(world.isCalm ? 0.5 : 0.08)) return 'All done.';
    const likely = known.flatMap((name) => Array(WEIGHTS[name] ?? 3).fill(name));
    return { calls: Array.from({ length: 1 + random.below(3) }, () => callOf(random.pick(likely))) };
  }

  return {
    id: 'scripted/model',
    contextWindow: CONTEXT_WINDOW,
    generate(request, options) {
      const names = (request.tools ?? []).map(({ name }) => name);
      const problem = historyProblem(request.messages) ?? (new Set(names).size < names.length && 'a tool is repeated');
      record(problem ? { type: 'violation', problem } : { type: 'request' });
      return scriptedModel(answer, { contextWindow: CONTEXT_WINDOW }).generate(request, options);
    },
  };
}
