import type { ReactNode } from 'react';
import { useT } from '../app/locales/index.ts';
import { Page } from '../ui/page.tsx';

export function RunsPage(): ReactNode {
  return <Page title={useT()('nav.runs')}>{null}</Page>;
}
