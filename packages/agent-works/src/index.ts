export * from '@x/agent-base';
export * from '@x/cli';
