export * from '@x/agent-base/kit';
