export * from '@x/agent-base/providers';
