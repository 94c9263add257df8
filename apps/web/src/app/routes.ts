import { createRootRoute, createRoute, createRouter, lazyRouteComponent as lazy } from '@tanstack/react-router';
import { overviewSearch, runSearch, runsSearch } from '../console/search.ts';
import { PageCrashed, PageLoading, PageNotFound } from './fallbacks.tsx';
import { Shell } from './shell.tsx';

const root = createRootRoute({ component: Shell });
const getParentRoute = (): typeof root => root;

const pages = [
  createRoute({ getParentRoute, path: '/', component: lazy(() => import('../home/home-page.tsx'), 'HomePage') }),
  createRoute({
    getParentRoute,
    path: '/workflows/$workflowId',
    staticData: { layout: 'full' },
    component: lazy(() => import('../editor/editor-page.tsx'), 'EditorPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/runs',
    validateSearch: runsSearch,
    component: lazy(() => import('../console/list/runs-page.tsx'), 'RunsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/runs/$runId',
    staticData: { layout: 'full' },
    validateSearch: runSearch,
    component: lazy(() => import('../console/detail/run-page.tsx'), 'RunPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/runs/$runId/compare/$otherId',
    component: lazy(() => import('../console/compare/compare-page.tsx'), 'ComparePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/overview',
    validateSearch: overviewSearch,
    component: lazy(() => import('../console/overview/overview-page.tsx'), 'OverviewPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/batches',
    component: lazy(() => import('../batches/batches-page.tsx'), 'BatchesPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/batches/new',
    validateSearch: ({ workflowId, draft }): { workflowId?: string; draft?: boolean } => ({
      workflowId: typeof workflowId === 'string' ? workflowId : undefined,
      draft: draft === true || undefined,
    }),
    component: lazy(() => import('../batches/new-batch-page.tsx'), 'NewBatchPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/batches/$batchId',
    component: lazy(() => import('../batches/batch-page.tsx'), 'BatchPage'),
  }),
  createRoute({ getParentRoute, path: '/jobs', component: lazy(() => import('../jobs/jobs-page.tsx'), 'JobsPage') }),
  createRoute({
    getParentRoute,
    path: '/connections',
    component: lazy(() => import('../connections/connections-page.tsx'), 'ConnectionsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/sign-in',
    staticData: { layout: 'signed-out' },
    component: lazy(() => import('../accounts/sign-in-page.tsx'), 'SignInPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/access',
    component: lazy(() => import('../accounts/people-page.tsx'), 'PeoplePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/access/keys',
    component: lazy(() => import('../accounts/keys-page.tsx'), 'KeysPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/access/audit',
    component: lazy(() => import('../accounts/audit-page.tsx'), 'AuditPage'),
  }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren(pages),
  defaultPreload: 'intent',
  defaultPendingComponent: PageLoading,
  defaultPendingMinMs: 0,
  defaultErrorComponent: PageCrashed,
  defaultNotFoundComponent: PageNotFound,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
  interface StaticDataRouteOption {
    /** `full` pages have no sidebar. `signed-out` pages have none either, and expect no live connection. */
    layout?: 'full' | 'signed-out';
  }
}
