export * from '@x/agent-base/testing';
