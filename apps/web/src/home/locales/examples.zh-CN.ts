/** By the example's file name. One that is missing here is shown in English. */
export const examplesZhCN: Record<string, { name: string; description: string }> = {};
