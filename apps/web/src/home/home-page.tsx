import type { ReactNode } from 'react';
import { Page } from '../ui/page.tsx';
import { useT } from './locales/index.ts';

export function HomePage(): ReactNode {
  return <Page title={useT()('title')}>{null}</Page>;
}
