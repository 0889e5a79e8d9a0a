import type { Middleware, Scope } from '@x/agent-base';

/** So that a hook which the kernel gains cannot be left out in silence. */
type EveryHook = { readonly [Name in keyof Required<Middleware>]: Middleware[Name] };

/** Keeps a middleware out of the steps and calls for which `isActive` does not hold. It still gets every run's events. */
export function whileActive(isActive: (scope: Scope) => boolean, inner: Middleware): EveryHook {
  const { instructions, tools } = inner;
  return {
    reducers: inner.reducers,
    name: inner.name,
    instructions: (scope) => {
      if (!isActive(scope)) return undefined;
      return typeof instructions === 'function' ? instructions.call(inner, scope) : instructions;
    },
    tools: (scope) => {
      if (!isActive(scope)) return [];
      return typeof tools === 'function' ? tools.call(inner, scope) : (tools ?? []);
    },
    standIn: (scope) => (isActive(scope) ? inner.standIn?.(scope) : undefined),
    wrapInput: (input, next) => (inner.wrapInput && isActive(input) ? inner.wrapInput(input, next) : next()),
    wrapStep: (step, next) => (inner.wrapStep && isActive(step) ? inner.wrapStep(step, next) : next()),
    wrapRequest: (attempt, next) =>
      inner.wrapRequest && isActive(attempt) ? inner.wrapRequest(attempt, next) : next(),
    wrapTool: (call, next) => (inner.wrapTool && isActive(call) ? inner.wrapTool(call, next) : next()),
    onStart: inner.onStart?.bind(inner),
    onEnd: inner.onEnd?.bind(inner),
    onAttach: inner.onAttach?.bind(inner),
    onDetach: inner.onDetach?.bind(inner),
    onEvent: inner.onEvent?.bind(inner),
  };
}
