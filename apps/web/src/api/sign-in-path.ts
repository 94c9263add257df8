export const SIGN_IN_PATH = '/sign-in';

export const onSignInPage = (): boolean => location.pathname === SIGN_IN_PATH;

/** Loads the sign-in page afresh, so that nothing of the last person stays in memory. It leads back here. */
export function goToSignIn(): void {
  if (onSignInPage()) return;
  location.assign(`${SIGN_IN_PATH}?${new URLSearchParams({ next: location.pathname + location.search })}`);
}
