import type { Meter, Tracer } from '@opentelemetry/api';
import { AgentError, type Middleware } from '@x/agent-base';
import { type RedactionOptions, redactor } from '../redact.js';
import { histograms } from './conventions.js';
import { type Tracing, tracing } from './tracing.js';

/** Settings of `openTelemetry`. Captured texts are cut at 10,000 characters by default. */
export interface OpenTelemetryOptions extends RedactionOptions {
  /** The agent's name in spans and metrics. */
  readonly name?: string;
  /** Puts instructions, messages, arguments and results on spans, redacted. Default `false`. */
  readonly captureContent?: boolean;
  // Structural, so that these types compile where the API is not installed.
  /** Default: the global one. */
  readonly tracerProvider?: { getTracer(name: string): unknown };
  /** Default: the global one, as it is at the first run. */
  readonly meterProvider?: { getMeter(name: string): unknown };
}

const SCOPE = '@x/telemetry';

/** Spans and metrics for runs, requests and calls, by the GenAI conventions. It needs `@opentelemetry/api`. */
export function openTelemetry(options: OpenTelemetryOptions = {}): Middleware {
  const redact = options.captureContent === true ? redactor(options, 10_000) : undefined;
  let hooks: Tracing | undefined;

  async function load(): Promise<Tracing> {
    const api = await import('@opentelemetry/api').catch((cause) => {
      throw new AgentError('config', 'openTelemetry() needs its peer. Run: npm install @opentelemetry/api', { cause });
    });
    const { tracerProvider = api.trace, meterProvider = api.metrics } = options;
    const tracer = tracerProvider.getTracer(SCOPE) as Tracer;
    const meter = meterProvider.getMeter(SCOPE) as Meter;
    hooks ??= tracing({ api, tracer, histograms: histograms(meter) }, options.name, redact);
    return hooks;
  }

  const loaded = <T>(use: (ready: Tracing) => T): T | Promise<Awaited<T>> =>
    hooks ? use(hooks) : (load().then(use) as Promise<Awaited<T>>);

  return {
    name: 'open-telemetry',
    onStart: (scope) => loaded((ready) => ready.onStart(scope)),
    onDetach: (scope) => hooks?.onDetach(scope),
    wrapRequest: (attempt, next) => loaded((ready) => ready.wrapRequest(attempt, next)),
    wrapTool: (call, next) => loaded((ready) => ready.wrapTool(call, next)),
    onEvent: (event, scope) => loaded((ready) => ready.onEvent(event, scope)),
  };
}
