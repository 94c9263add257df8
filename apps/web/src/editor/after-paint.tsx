import { type ReactNode, Suspense, useEffect, useState } from 'react';

/** Holds lazy children back until the canvas has painted, so that their code does not compete with it. */
export function AfterPaint({ fallback, children }: { fallback?: ReactNode; children: ReactNode }): ReactNode {
  const [isPainted, setIsPainted] = useState(false);
  useEffect(() => {
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setIsPainted(true));
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return isPainted ? <Suspense fallback={fallback}>{children}</Suspense> : fallback;
}
