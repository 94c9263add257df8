import type { Environment } from '../environment.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Store } from '../store/store.ts';
import { Access } from './access.ts';
import { ApiKeys } from './api-keys.ts';
import { Audit } from './audit.ts';
import { Links } from './links.ts';
import { authLoader, type LoadAuth } from './load-auth.ts';
import { People } from './people.ts';
import { Throttle } from './throttle.ts';

export interface Accounts {
  store: Store;
  access: Access;
  people: People;
  links: Links;
  keys: ApiKeys;
  audit: Audit;
  throttle: Throttle;
  loadAuth: LoadAuth;
}

export function createAccounts(store: Store, secrets: Secrets, env: Environment): Accounts {
  const keys = new ApiKeys(store);
  const loadAuth = authLoader(store, secrets, env.WEIR_PUBLIC_URL);
  return {
    store,
    access: new Access(env.WEIR_API_KEY, keys, loadAuth),
    people: new People(store),
    links: new Links(store),
    keys,
    audit: new Audit(store),
    throttle: new Throttle(store),
    loadAuth,
  };
}
