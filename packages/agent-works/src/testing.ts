export * from '@x/agent-base/testing';
export * from '@x/runner/testing';
