import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

export const useTheme = create<{ theme: Theme }>()(
  persist((): { theme: Theme } => ({ theme: 'system' }), { name: 'weir.theme' }),
);

export const setTheme = (theme: Theme): void => void useTheme.setState({ theme });
