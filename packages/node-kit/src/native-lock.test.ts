import { expect, test, vi } from 'vitest';

const load = vi.hoisted(() =>
  vi.fn(() => {
    throw new Error('Cannot find addon');
  }),
);
vi.mock('fs-native-extensions', load);

test('the lock loads on first use, and a platform without one gets an explanation', async () => {
  const arch = vi.spyOn(process, 'arch', 'get').mockReturnValue('s390x');
  const { tryLockFile } = await import('./index.js');
  arch.mockRestore();
  expect(load).not.toHaveBeenCalled();
  await expect(tryLockFile('file', 'read')).rejects.toMatchObject({
    code: 'config',
    message: expect.stringMatching(/s390x.*x64 or arm64. Beside a bundle, install fs-native-extensions/),
  });
});
