import type { LinkProps } from '@tanstack/react-router';
import { Activity, ChartColumn, type LucideIcon, Plug, Rows3, Send, Users, Workflow } from 'lucide-react';
import type { Role } from '../../../api/src/accounts/actor.ts';
import type { en } from './locales/en.ts';

interface NavigationEntry {
  to: LinkProps['to'];
  label: Extract<keyof typeof en, `nav.${string}`>;
  icon: LucideIcon;
  /** Hides the link from lower roles. */
  role?: Role;
}

/** The sidebar, top to bottom. */
export const NAVIGATION: NavigationEntry[] = [
  { to: '/', label: 'nav.workflows', icon: Workflow },
  { to: '/overview', label: 'nav.overview', icon: ChartColumn },
  { to: '/runs', label: 'nav.runs', icon: Activity },
  { to: '/batches', label: 'nav.batches', icon: Rows3 },
  { to: '/jobs', label: 'nav.jobs', icon: Send },
  { to: '/connections', label: 'nav.connections', icon: Plug },
  { to: '/access', label: 'nav.access', icon: Users, role: 'admin' },
];
