import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A table in a card. Plain `<thead>`, `<tr>`, `<th>` and `<td>` inside it are styled. */
export function Table({ className, ...rest }: ComponentProps<'table'>): ReactNode {
  return (
    <div className="card overflow-x-auto">
      <table className={clsx('data-table', className)} {...rest} />
    </div>
  );
}
