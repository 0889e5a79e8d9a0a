import {
  type Agent,
  AgentError,
  type AgentEvent,
  type Input,
  messageOf,
  openSession,
  type Scope,
  textOf,
} from '@x/agent-base';
import { serial } from '@x/agent-base/kit';
import { explain, withAdvice } from '../explain.js';
import { newSessionId } from '../state/sessions.js';
import { CliEventPrinter } from '../terminal/printer.js';
import { Terminal } from '../terminal/terminal.js';
import { isCommand, oneLine, SHELL_COMMAND, SLASH_COMMAND } from '../terminal/text.js';
import { usageLine } from '../terminal/usage.js';
import { takeTurn } from '../turn.js';
import { builtInCommands } from './built-in.js';
import type { CliCommand } from './command.js';
import type { CliReplOptions } from './options.js';
import { Outputs } from './outputs.js';
import { runOwnCommand } from './own-command.js';

/** What the command itself does around a conversation. */
interface Hooks {
  /** Called when the first prompt has been drawn. */
  onReady?(): void;
  beforeLine?(): Promise<void>;
}

/** The state of a REPL while it runs. */
export class Conversation {
  readonly options: CliReplOptions;
  readonly terminal: Terminal;
  readonly commands: ReadonlyMap<string, CliCommand>;
  readonly outputs = new Outputs();
  agent: Agent;
  session: string;
  hasLeft = false;
  /** Cancels what the last line began. */
  #work: AbortController | undefined;
  #canSteer = false;
  readonly #steering = serial();
  readonly #warned = new Set<string>();
  readonly #hooks: Hooks;
  /** Accounts of the user's own commands, which go with the next message. */
  #unsent: string[] = [];

  constructor(options: CliReplOptions, hooks: Hooks = {}) {
    const { input = process.stdin, output = process.stdout, commands = {} } = options;
    this.options = options;
    this.#hooks = hooks;
    this.agent = options.agent;
    this.session = options.session ?? newSessionId(this.name);
    this.terminal = new Terminal(input, output);
    const all = [...Object.entries(builtInCommands(this)), ...Object.entries(commands)];
    this.commands = new Map(all.map(([name, command]) => [name.replace(/^\//, '').toLowerCase(), command]));
  }

  get name(): string {
    return this.options.name ?? 'agent';
  }

  async run(): Promise<void> {
    const { terminal } = this;
    const leave = (): void => {
      this.hasLeft = true;
      this.#work?.abort();
      ending.abort();
    };
    const ending = new AbortController();
    const interrupt = (): void => (this.#work ? this.#work.abort() : terminal.say('Ctrl-D or /exit leaves.', 'dim'));
    const onSigint = (): void => (this.#work ? interrupt() : leave());
    process.on('SIGINT', onSigint).on('SIGTERM', leave).on('SIGHUP', leave);
    terminal.listen({
      history: this.options.history?.lines ?? [],
      entered: (text) => this.#remember(text),
      unasked: (text) => this.#steer(text),
      interrupt,
      end: () => this.#work?.abort(),
      shortcut: (key) =>
        [...this.commands]
          .filter(([, one]) => one.shortcut === key)
          .map(([name]) => `/${name}`)
          .at(-1),
      completions: (word, text) =>
        text.startsWith('/') && word === text
          ? this.#slashNames().filter((name) => name.startsWith(word))
          : (this.options.attachments?.complete(word) ?? []),
      expand: () => this.outputs.show(terminal),
      pasteImage: async () => this.options.attachments?.paste?.(),
    });
    try {
      await this.#attempt((signal) => this.#greet(signal));
      terminal.screen.flush();
      this.#hooks.onReady?.();
      while (!this.hasLeft) {
        const line = await terminal.read({ signal: ending.signal });
        if (line === undefined) break;
        if (line.trim()) await this.#attempt((signal) => this.#handle(line, signal));
      }
    } finally {
      process.off('SIGINT', onSigint).off('SIGTERM', leave).off('SIGHUP', leave);
      terminal.close();
    }
  }

  /** Runs one input, or with none resumes, and whatever was typed too late for that run. */
  async send(input: Input | undefined, signal: AbortSignal): Promise<void> {
    const { agent, session, terminal } = this;
    const before = (await openSession(agent.store, session)).length;
    const { print } = new CliEventPrinter(terminal.screen, { expandHint: 'Ctrl-O shows all' });
    const onEvent = (event: AgentEvent): void => {
      this.outputs.record(event);
      if (!this.#isRepeatedWarning(event)) print(this.commands.has('mcp') ? withAdvice(event, '/mcp') : event);
    };
    const { readFile, grants } = this.options;
    const turn = { agent, session, signal, terminal, onEvent, asks: true, readFile, grants };
    for (let next = input; ; next = undefined) {
      this.#canSteer = true;
      const { status } = await takeTurn(turn, next).finally(() => {
        this.#canSteer = false;
      });
      // Waits until all steering so far is recorded.
      await this.#steering(async () => {});
      if (status === 'paused') return terminal.say('Left waiting. /resume asks again; a new message denies it.', 'dim');
      const after = await openSession(agent.store, session, { from: before });
      if (after.queued === 0) return terminal.say(await usageLine(after.slice(before)), 'dim');
    }
  }

  /** Every run warns of an MCP server that is down or a context that is too short, and a person needs to read that once. */
  #isRepeatedWarning(event: AgentEvent): boolean {
    if (event.type !== 'warning' || !['mcp_unavailable', 'prompt_truncated'].includes(event.code)) return false;
    const key = event.code === 'prompt_truncated' ? event.code : event.message;
    const isRepeated = this.#warned.has(key);
    this.#warned.add(key);
    return isRepeated;
  }

  /** Looks at the agent as a run on this session would see it. */
  async look<T>(signal: AbortSignal, see: (scope: Scope) => T | Promise<T>, session = this.session): Promise<T> {
    const { scope, close } = await this.agent.open({ session, signal });
    try {
      return await see(scope);
    } finally {
      await close();
    }
  }

  /** Asked on an unused session, since this one may be busy in another process. */
  modelId(signal: AbortSignal): Promise<string> {
    return this.look(signal, ({ model }) => model.id, newSessionId(this.name));
  }

  async switchTo(session: string, signal: AbortSignal): Promise<void> {
    this.options.onSession?.(session);
    this.session = session;
    this.#unsent = [];
    await this.#recap(signal);
  }

  async #greet(signal: AbortSignal): Promise<void> {
    this.terminal.say(`${this.name} · ${await this.modelId(signal)}`, 'bold');
    this.terminal.say('/help lists the commands. Ctrl-D leaves.', 'dim');
    await this.#recap(signal);
  }

  async #recap(signal: AbortSignal): Promise<void> {
    const { terminal } = this;
    const { status, input, text } = await openSession(this.agent.store, this.session);
    if (status === 'new') return terminal.say(`New session ${this.session}.`, 'dim');
    terminal.say(`Continuing ${this.session}. /reset starts afresh.`, 'dim');
    const width = terminal.screen.columns - 1;
    terminal.say(oneLine(`You: ${textOf(input.slice(0, 1))}`, width), 'dim');
    if (status === 'completed') terminal.say(oneLine(`Answer: ${text}`, width), 'dim');
    else if (status === 'paused') await this.send(undefined, signal);
    else terminal.say('Its last run did not finish. /resume carries it on.', 'yellow');
  }

  async #attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#work = new AbortController();
    const { signal } = this.#work;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) this.terminal.say('Cancelled.', 'yellow');
      else this.terminal.say(explain(error), 'red');
      if (!signal.aborted && error instanceof AgentError && (error.retryable || error.code === 'max_steps')) {
        this.terminal.say('/resume carries on.', 'dim');
      }
    } finally {
      this.#work = undefined;
      this.terminal.screen.status();
      this.terminal.say('');
    }
  }

  async #handle(line: string, signal: AbortSignal): Promise<void> {
    const { shell, mask = (text) => text } = this.options;
    const [, own] = SHELL_COMMAND.exec(line) ?? [];
    if (shell && own) return void this.#unsent.push(await mask(await runOwnCommand(shell, own, this.terminal, signal)));
    await this.#hooks.beforeLine?.();
    const [, name, args = ''] = SLASH_COMMAND.exec(line) ?? [];
    const command = name && this.commands.get(name.toLowerCase());
    if (command) {
      const { agent, session } = this;
      const print = (text: string): void => this.terminal.say(text);
      const said = await command.run(args.trim(), {
        agent,
        session,
        signal,
        print,
        ask: (question, other = signal) => this.terminal.read({ question, signal: other }),
        send: (text) => this.send(text, signal),
      });
      return typeof said === 'string' ? print(said) : undefined;
    }
    const { skills = [] } = this.options;
    if (name && (skills.length === 0 || (await import('@x/skills')).resolveSkill(skills, line).type === 'none')) {
      throw new AgentError('invalid_input', `There is no command or skill /${name}. /help lists them.`);
    }
    await this.send([...(await this.#withAttachments(line)), ...this.#unsent.splice(0)], signal);
  }

  async #withAttachments(text: string): Promise<Exclude<Input, string>> {
    return [text, ...((await this.options.attachments?.attach(text, (note) => this.terminal.say(note, 'dim'))) ?? [])];
  }

  /** A command waits for the run to end. */
  #steer(text: string): boolean {
    if (!this.#canSteer || this.#work?.signal.aborted || isCommand(text)) return false;
    if (!text.trim()) return true;
    const { agent, session, terminal } = this;
    void this.#steering(async () => agent.steer(session, await this.#withAttachments(text))).then(
      () => terminal.say('  The agent sees this at its next step.', 'dim'),
      (error) => terminal.say(`That was not sent. ${messageOf(error)}`, 'red'),
    );
    return true;
  }

  #remember(text: string): void {
    try {
      this.options.history?.add(text);
    } catch (error) {
      this.terminal.say(messageOf(error), 'yellow');
    }
  }

  #slashNames(): string[] {
    const skills = (this.options.skills ?? []).filter((skill) => skill.userInvocable).map(({ name }) => name);
    return [...new Set([...this.commands.keys(), ...skills])].map((name) => `/${name}`);
  }
}
