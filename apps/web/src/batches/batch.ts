import type { Outputs } from '../api/client.ts';
import { formatNumber } from '../ui/format.ts';

export type Batch = Outputs['batches']['get'];
export type RowStatus = keyof Batch['counts'];

/** The values of a string that counts rows. */
export const rowCount = (count: number): { count: number; rows: string } => ({ count, rows: formatNumber(count) });
