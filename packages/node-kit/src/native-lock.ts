import { createRequire } from 'node:module';
import { AgentError, messageOf } from '@x/agent-base';

/** Locks an open file until it is closed, or gives `false` if another holds a lock that conflicts. */
type TryLock = (fd: number, options: { shared: boolean }) => boolean;

interface Addon {
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void;
}

const PLATFORM = `${process.platform}-${process.arch}`;

let loading: Promise<TryLock> | undefined;

/** Loads the operating system's file lock, on first use. */
export function loadTryLock(): Promise<TryLock> {
  loading ??= import('fs-native-extensions').then(({ tryLock }) => tryLock, loadAddon);
  return loading;
}

/**
 * On Alpine, the library looks for a musl build that it does not ship. Its Linux build calls only functions that musl
 * has too, so this loads that build by its path. The library's version is pinned, which keeps the path true.
 */
function loadAddon(cause: unknown): TryLock {
  let addon: Addon;
  try {
    addon = createRequire(import.meta.url)(`fs-native-extensions/prebuilds/${PLATFORM}/fs-native-extensions.node`);
  } catch {
    const found = `Could not load the file lock on ${PLATFORM}: ${messageOf(cause).split('\n', 1)[0]}`;
    const fix = 'It needs Linux, macOS or Windows on x64 or arm64. Beside a bundle, install fs-native-extensions@1.5.1';
    throw new AgentError('config', `${found}. ${fix}.`, { cause });
  }
  return (fd, { shared }) => {
    try {
      addon.tryLock(fd, 0, 0, !shared);
      return true;
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code === 'EAGAIN') return false;
      throw thrown;
    }
  };
}
