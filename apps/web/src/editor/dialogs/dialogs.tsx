import type { ReactNode } from 'react';
import { HistoryDialog } from '../versions/history-dialog.tsx';
import { PublishDialog } from '../versions/publish-dialog.tsx';
import { CommandPalette } from './command-palette.tsx';
import { ConnectDialog } from './connect-dialog.tsx';
import { useDialog } from './dialog-store.ts';
import { KindPicker } from './kind-picker.tsx';
import { ShortcutSheet } from './shortcut-sheet.tsx';

/** Whichever dialog is open. They load together just after the canvas, and so still open when the server is away. */
export function Dialogs(): ReactNode {
  const { dialog } = useDialog();
  switch (dialog?.name) {
    case 'add':
      return <KindPicker destination={dialog.destination} />;
    case 'connect':
      return <ConnectDialog node={dialog.node} />;
    case 'commands':
      return <CommandPalette />;
    case 'shortcuts':
      return <ShortcutSheet />;
    case 'publish':
      return <PublishDialog />;
    case 'history':
      return <HistoryDialog />;
    default:
      return null;
  }
}
