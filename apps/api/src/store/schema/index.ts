// Every table, written once for PostgreSQL. `sqlite-tables.ts` derives SQLite's from these.
export { apiKeys, auditEntries, passwords, people, sessions, signInAttempts, signInLinks } from './accounts.ts';
export { artifacts, blobRemovals } from './artifacts.ts';
export { batchClaims, batches, batchRows } from './batches.ts';
export { recentCalls, runCommands } from './cluster.ts';
export { connections, defaultModels } from './connections.ts';
export { jobs } from './jobs.ts';
export { mcpCalls } from './mcp.ts';
export { runEvents, runInputs, runs, runValues } from './runs.ts';
export { settings } from './settings.ts';
export { deliveries, triggers } from './triggers.ts';
export { voices } from './voices.ts';
export { definitions, workflows, workflowVersions } from './workflows.ts';
