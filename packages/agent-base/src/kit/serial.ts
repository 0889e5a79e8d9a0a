/** Runs a task once every task given before it has settled, and gives the task's own result. */
export type Serial = <T>(task: () => T | PromiseLike<T>) => Promise<T>;

/** A `Serial` for each key. Tasks with different keys run at the same time. */
export type SerialBy<Key> = <T>(key: Key, task: () => T | PromiseLike<T>) => Promise<T>;

const ignore = (): void => {};

/** A queue that runs one task at a time, in order of arrival. A task that fails does not stop the next. */
export function serial(): Serial {
  let tail: Promise<void> = Promise.resolve();
  return (task) => {
    const result = tail.then(task);
    tail = result.then(ignore, ignore);
    return result;
  };
}

/** One queue for each key. A key with no task in flight takes no memory. */
export function serialBy<Key = string>(): SerialBy<Key> {
  const tails = new Map<Key, Promise<void>>();
  return (key, task) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(task);
    const forget = (): void => {
      if (tails.get(key) === tail) tails.delete(key);
    };
    const tail = result.then(forget, forget);
    tails.set(key, tail);
    return result;
  };
}
