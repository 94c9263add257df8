import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { PreferenceChoices } from '../app/preferences.tsx';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { COMMANDS, type CommandId, mayCommand, runCommand } from './commands/commands.ts';
import { useT } from './locales/index.ts';

function CommandItem({ id }: { id: CommandId }): ReactNode {
  const { icon, keys } = COMMANDS[id];
  return (
    <MenuItem disabled={!mayCommand(id)} icon={icon} shortcut={keys?.[0]} onSelect={() => runCommand(id)}>
      {useT()(`command.${id}`)}
    </MenuItem>
  );
}

export function MoreMenu(): ReactNode {
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={useT()('more')} />}>
      <CommandItem id="import" />
      <CommandItem id="export" />
      <MenuSeparator />
      <CommandItem id="togglePalette" />
      <CommandItem id="toggleInspector" />
      <CommandItem id="shortcuts" />
      <MenuSeparator />
      <PreferenceChoices />
    </Menu>
  );
}
