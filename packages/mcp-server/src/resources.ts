import { type ReadResourceResult, ResourceNotFoundError, UriTemplate } from '@modelcontextprotocol/server';
import { serialize } from '@x/agent-base';
import type { McpCaller, McpRequestContext } from './caller.js';
import { bodyOf } from './content.js';
import type { Completers } from './prompts.js';
import type { Redactor } from './redact.js';

/** Data that a client can read by its URI. */
export interface McpResource<Context = McpCaller> {
  /** A URI, or a template such as `notes://{id}`. */
  readonly uri: string;
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly mimeType?: string;
  readonly complete?: Completers;
  /** Returns text, bytes, any other value to be sent as JSON, or `undefined` if there is no such resource. */
  readonly read: (variables: Readonly<Record<string, string>>, request: McpRequestContext<Context>) => unknown;
}

type Resource = McpResource<unknown>;

/** Resources, arranged for listing and for finding by URI. */
export class ResourceIndex {
  readonly byUri: ReadonlyMap<string, Resource>;
  readonly listed: Omit<Resource, 'read' | 'complete'>[] = [];
  readonly listedTemplates: (Omit<Resource, 'read' | 'complete' | 'uri'> & { uriTemplate: string })[] = [];
  readonly #templates: [UriTemplate, Resource][] = [];

  constructor(resources: readonly Resource[]) {
    this.byUri = new Map(resources.map((resource) => [resource.uri, resource]));
    for (const resource of resources) {
      const { uri, name, title, description, mimeType } = resource;
      if (UriTemplate.isTemplate(uri)) {
        this.#templates.push([new UriTemplate(uri), resource]);
        this.listedTemplates.push({ uriTemplate: uri, name, title, description, mimeType });
      } else this.listed.push({ uri, name, title, description, mimeType });
    }
  }

  find(uri: string): { resource: Resource; variables: Record<string, string> } {
    const exact = this.byUri.get(uri);
    if (exact && !UriTemplate.isTemplate(uri)) return { resource: exact, variables: {} };
    for (const [template, resource] of this.#templates) {
      const match = template.match(uri);
      const variables = match && decode(match);
      if (variables) return { resource, variables };
    }
    throw new ResourceNotFoundError(uri);
  }
}

/** Variables often end up in a path, so one that is malformed or holds a `..` segment matches nothing. */
function decode(match: Record<string, string | string[]>): Record<string, string> | undefined {
  try {
    const entries = Object.entries(match).map(([name, raw]) => [name, decodeURIComponent(String(raw))] as const);
    return entries.some(([, value]) => value.split(/[/\\]/).includes('..')) ? undefined : Object.fromEntries(entries);
  } catch {
    return undefined;
  }
}

export function toContents(uri: string, { mimeType }: Resource, body: unknown, redact: Redactor): ReadResourceResult {
  if (body === undefined) throw new ResourceNotFoundError(uri);
  if (body instanceof Uint8Array) return { contents: [{ uri, mimeType, ...bodyOf(body, mimeType, redact.text) }] };
  const type = mimeType ?? (typeof body === 'string' ? 'text/plain' : 'application/json');
  return { contents: [{ uri, mimeType: type, text: redact.text(serialize(body)) }] };
}
