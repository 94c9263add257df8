import type { LinkProps } from '@tanstack/react-router';
import { Activity, type LucideIcon, Workflow } from 'lucide-react';
import type { en } from './locales/en.ts';

interface NavigationEntry {
  to: LinkProps['to'];
  label: Extract<keyof typeof en, `nav.${string}`>;
  icon: LucideIcon;
}

/** The sidebar, top to bottom. */
export const NAVIGATION: NavigationEntry[] = [
  { to: '/', label: 'nav.workflows', icon: Workflow },
  { to: '/runs', label: 'nav.runs', icon: Activity },
];
