/** By a large value's hash, a run that holds it. The server hands values out by run, and any that has it will do. */
export const runOfStored = new Map<string, string>();
