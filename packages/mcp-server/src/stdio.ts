import { Writable } from 'node:stream';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { Catalog } from './catalog.js';
import { Connection } from './connection.js';
import type { Definition, RunningMcpServer } from './definition.js';

/** How long cancelled tools have to clean up before the process is ended. */
const EXIT_GRACE_MS = 1000;
/** A longer message ends the connection, since an error reply needs an id that has not been read. */
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

export function startStdio(definition: Definition, exit: boolean): RunningMcpServer<unknown> {
  const catalog = new Catalog(definition);
  const { stdin, stdout, stderr } = process;
  const { write } = stdout;
  const wire = new Writable({
    decodeStrings: false,
    write: (line, encoding, done) => write.call(stdout, line, encoding, done),
  });
  // One stray `console.log` would corrupt the protocol.
  stdout.write = stderr.write.bind(stderr);
  stdout.on('error', (error) => wire.destroy(error));

  let connection: Connection | undefined;
  let closedByAuthor = false;
  const transport = new StdioServerTransport(stdin, wire, { maxBufferSize: MAX_MESSAGE_BYTES });
  const served = serveStdio(
    ({ era }) => {
      connection = new Connection(catalog, era);
      return connection;
    },
    // Hosts show stderr, and the server would otherwise exit silently.
    { transport, onerror: ({ message }) => stderr.write(`MCP: ${catalog.redact.failure(message)}\n`) },
  );
  const cancelWork = transport.onclose;
  transport.onclose = () => {
    cancelWork?.();
    if (exit && !closedByAuthor) setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  };

  return {
    setTools(tools) {
      catalog.setTools(tools);
      connection?.toolsChanged();
    },
    resourceUpdated: (uri) => connection?.resourceUpdated(uri),
    async close() {
      closedByAuthor = true;
      await served.close();
      stdout.write = write;
    },
  };
}
