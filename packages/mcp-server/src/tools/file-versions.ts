import type { Json, Middleware } from '@x/agent-base';

/** The notes in which `@x/tools-fs` keeps the version of each file that the model has read. */
const READ = /^fs\.\d+\.read:/;
const FILE_TOOL = /(?:read|write|edit|append|move|delete)_file$/;
const MAX_USERS = 1000;

/**
 * Gives, for a user, middleware that carries those notes from call to call. Each call has a session of its own, so
 * without them a write would replace what was saved after the client's model had read the file.
 */
export function fileVersions(): (user: string | undefined) => Middleware {
  const users = new Map<string | undefined, Map<string, Json>>();
  return (user) => ({
    async wrapTool(call, next) {
      if (!FILE_TOOL.test(call.tool.name)) return next();
      const before = new Map(users.get(user));
      for (const [key, value] of before) call.note(key, value);
      await call.commit();
      const result = await next();
      if (!result) return result;
      await call.commit();
      const after = new Map([...call.session.notes].filter(([key]) => READ.test(key)));
      // Only this call's changes are kept, since other calls may have ended meanwhile.
      const kept = users.get(user) ?? new Map<string, Json>();
      for (const key of before.keys()) if (!after.has(key)) kept.delete(key);
      for (const [key, value] of after) if (String(value) !== String(before.get(key))) kept.set(key, value);
      users.delete(user);
      users.set(user, kept);
      if (users.size > MAX_USERS) users.delete(users.keys().next().value);
      return result;
    },
  });
}
