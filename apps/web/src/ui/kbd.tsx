import type { ReactNode } from 'react';

const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_LABELS: Record<string, string> = {
  Mod: onApple ? '⌘' : 'Ctrl',
  Alt: onApple ? '⌥' : 'Alt',
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

/** A shortcut such as `Mod+Shift+Z`, where `Mod` is Ctrl, or ⌘ on a Mac. */
export function Kbd({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <span className="inline-flex shrink-0 gap-0.5">
      {shortcut.split('+').map((key) => (
        <kbd
          key={key}
          className="min-w-4.5 rounded border border-current/25 px-1 text-center font-sans text-[11px] leading-4"
        >
          {KEY_LABELS[key] ?? key}
        </kbd>
      ))}
    </span>
  );
}
