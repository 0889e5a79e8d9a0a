import type { Tool as ListedTool, Prompt } from '@modelcontextprotocol/server';
import { AgentError, type Tool } from '@x/agent-base';
import type { Definition } from './definition.js';
import { describePrompt, type McpPrompt } from './prompts.js';
import { type Redactor, redactor } from './redact.js';
import { ResourceIndex } from './resources.js';
import { Rounds } from './rounds.js';
import { describeTool, helpFor } from './tools/describe.js';
import { type ToolRunner, toolRunner } from './tools/runner.js';

/** What is served, prepared once and shared by every connection, so that a request costs the same for any number of tools. */
export class Catalog {
  readonly definition: Definition;
  readonly redact: Redactor;
  readonly run: ToolRunner;
  readonly rounds: Rounds;
  readonly resources: ResourceIndex;
  tools = new Map<string, Tool>();
  prompts = new Map<string, McpPrompt<never, unknown>>();
  listedTools: ListedTool[] = [];
  listedPrompts: Prompt[] = [];

  constructor(definition: Definition) {
    this.definition = definition;
    this.redact = redactor(definition.secrets);
    this.run = toolRunner(definition, this.redact);
    this.rounds = new Rounds(this.redact);
    rejectDuplicates('prompts have the name', definition.prompts, ({ name }) => name);
    rejectDuplicates('resources have the URI', definition.resources, ({ uri }) => uri);
    this.resources = new ResourceIndex(definition.resources);
    this.setTools(definition.tools);
  }

  /** Changes nothing if it throws. */
  setTools(tools: readonly Tool[]): void {
    const listed = tools.map((tool) => describeTool(tool, this.definition.approval));
    rejectDuplicates('tools have the name', tools, ({ name }) => name);
    // The author's prompts come last, so that one of them can replace a help prompt.
    this.prompts = new Map([...tools.map(helpFor), ...this.definition.prompts].map((one) => [one.name, one]));
    this.listedPrompts = [...this.prompts.values()].map(describePrompt);
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.listedTools = listed;
  }
}

function rejectDuplicates<Item>(what: string, items: readonly Item[], keyOf: (item: Item) => string): void {
  const seen = new Set<string>();
  for (const key of items.map(keyOf)) {
    if (seen.has(key)) throw new AgentError('config', `Two ${what} "${key}". Change or remove one.`);
    seen.add(key);
  }
}
