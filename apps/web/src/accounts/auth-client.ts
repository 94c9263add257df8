import type { Me } from '../../../api/src/accounts/routes.ts';
import type { LinkPurpose } from '../../../api/src/accounts/sign-in.ts';

export type { LinkPurpose, Me };

export class AuthRefusal extends Error {
  readonly status: number;
  readonly retryAfterSeconds: number;

  constructor(message: string, { status, headers }: Response) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = Number(headers.get('retry-after'));
  }
}

async function call<Reply>(name: string, json?: object): Promise<Reply> {
  const post = json && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(json) };
  const reply = await fetch(`/api/auth/${name}`, post);
  const body = await reply.json();
  if (!reply.ok) throw new AuthRefusal(body.message, reply);
  return body;
}

/** The few calls that are not tRPC, because they come before sign-in or set its cookie. */
export const auth = {
  me: async (): Promise<Me | null> => (await call<{ me: Me | null }>('session')).me,
  signIn: (email: string, password: string): Promise<void> => call('sign-in', { email, password }),
  readLink: (token: string): Promise<LinkPurpose> => call('read-link', { token }),
  redeemLink: (token: string, form: object = {}): Promise<void> => call('use-link', { token, ...form }),
  signOut: (): Promise<void> => call('sign-out', {}),
};
