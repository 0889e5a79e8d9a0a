/** The fragment, such as `#/sessions/ticket-7`, that opens a session in the studio or in an offline page. */
export function sessionLink(session: string): string {
  return `#/sessions/${encodeURIComponent(session)}`;
}
