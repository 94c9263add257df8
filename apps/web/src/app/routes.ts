import { createRootRoute, createRoute, createRouter, lazyRouteComponent as lazy } from '@tanstack/react-router';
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
  createRoute({ getParentRoute, path: '/runs', component: lazy(() => import('../console/runs-page.tsx'), 'RunsPage') }),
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
