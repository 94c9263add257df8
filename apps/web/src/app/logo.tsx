import type { ReactNode } from 'react';

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2.5 text-[17px] font-semibold tracking-tight">
      <img src="/icon.svg" alt="" className="size-7" />
      Weir
    </span>
  );
}
