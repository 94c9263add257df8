import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { create } from 'zustand';
import { Button } from './button.tsx';
import { errorMessage } from './error-message.ts';
import { useT } from './locales/index.ts';

interface Toast {
  message: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

const MOST_SHOWN = 3;
const useToasts = create<Toast[]>(() => []);

/** A message that repeats replaces its earlier self, unless that still offers an action. */
const show = (added: Toast): void =>
  useToasts.setState(
    (all) => [...all.filter((old) => old.action || old.message !== added.message), added].slice(-MOST_SHOWN),
    true,
  );
const dismiss = (gone: Toast): void => useToasts.setState((all) => all.filter((old) => old !== gone), true);

export const toast = (message: string, action?: Toast['action']): void => show({ message, action });
/** Takes a message, or anything that was thrown. */
export const toastError = (error: unknown): void => show({ message: errorMessage(error), failed: true });

export function Toaster(): ReactNode {
  const toasts = useToasts();
  return (
    <section
      aria-label={useT()('notifications')}
      aria-live="polite"
      className="pointer-events-none fixed inset-x-0 bottom-16 z-60 flex flex-col items-center gap-2"
    >
      {toasts.map((shown, index) => (
        <ToastRow key={index} shown={shown} />
      ))}
    </section>
  );
}

function ToastRow({ shown }: { shown: Toast }): ReactNode {
  const t = useT();
  const [held, setHeld] = useState(false);
  const { message, failed, action } = shown;
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismiss(shown), shown.failed || shown.action ? 10_000 : 4000);
    return () => clearTimeout(timer);
  }, [shown, held]);
  return (
    <div
      role={failed ? 'alert' : undefined}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      className="floating pointer-events-auto flex max-w-xl items-center gap-2.5 py-2 pr-2 pl-3"
    >
      {failed ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-ok" />}
      <span className="line-clamp-6 min-w-0 wrap-break-word whitespace-pre-line">{message}</span>
      {action && (
        <Button
          size="sm"
          onClick={() => {
            dismiss(shown);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <Button size="sm" variant="ghost" icon={X} aria-label={t('close')} onClick={() => dismiss(shown)} />
    </div>
  );
}
