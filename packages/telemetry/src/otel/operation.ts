import type * as Api from '@opentelemetry/api';
import type { Histograms } from './conventions.js';

export interface Instruments {
  readonly api: typeof Api;
  readonly tracer: Api.Tracer;
  readonly histograms: Histograms;
}

export interface OperationOptions {
  readonly kind: 'chat' | 'execute_tool' | 'invoke_agent';
  readonly subject: string | undefined;
  readonly parent: Api.Context;
  /** Attributes with few values, which metrics get too. */
  readonly labels: Api.Attributes;
  readonly attributes: Api.Attributes;
}

/** A span and its duration metric, which end together and once. */
export class Operation {
  readonly span: Api.Span;
  readonly context: Api.Context;
  readonly labels: Api.Attributes;
  readonly #api: typeof Api;
  readonly #duration: Api.Histogram;
  readonly #began = performance.now();
  #ended = false;

  constructor({ api, tracer, histograms }: Instruments, options: OperationOptions) {
    const { kind, subject, parent, labels, attributes } = options;
    this.#api = api;
    this.#duration = histograms[kind];
    this.labels = { 'gen_ai.operation.name': kind, ...labels };
    this.span = tracer.startSpan(
      subject ? `${kind} ${subject}` : kind,
      {
        kind: kind === 'chat' ? api.SpanKind.CLIENT : api.SpanKind.INTERNAL,
        attributes: { ...this.labels, ...attributes },
      },
      parent,
    );
    this.context = api.trace.setSpan(parent, this.span);
  }

  /** Makes this the active span, so that those of HTTP clients and databases fall under it. */
  around<T>(work: () => T): T {
    return this.#api.context.with(this.context, work);
  }

  get hasEnded(): boolean {
    return this.#ended;
  }

  /** Without `timed`, the metric is left alone. */
  end(attributes: Api.Attributes, errorType?: string, timed = true): void {
    if (this.#ended) return;
    this.#ended = true;
    const error = errorType === undefined ? {} : { 'error.type': errorType };
    this.span.setAttributes({ ...attributes, ...error });
    // No description: an error's message can quote the conversation.
    if (errorType !== undefined) this.span.setStatus({ code: this.#api.SpanStatusCode.ERROR });
    this.span.end();
    if (timed)
      this.#duration.record((performance.now() - this.#began) / 1000, { ...this.labels, ...error }, this.context);
  }
}
