// 1.5.1 has no types, and later versions do not load on Node 20.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, options: { shared: boolean }): boolean;
}
