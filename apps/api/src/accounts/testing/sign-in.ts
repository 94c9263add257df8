import type { WeirProcess } from '../../testing/weir-process.ts';

/** The latest sign-in link in what a command printed. */
export function printedLink(output: string) {
  const link = output.match(/http\S+\/sign-in#\S+/g)?.at(-1);
  if (!link) throw new Error(`No sign-in link was printed:\n${output}`);
  return link;
}

export const tokenOf = (link: string) => new URL(link).hash.slice(1);

export const PASSWORD = 'seven herons wading';

/** Calls the server as a browser's page does, and keeps its cookies. */
export class Visitor {
  cookies = new Map<string, string>();
  url: string;

  constructor(url: string) {
    this.url = url;
  }

  static async owner(weir: WeirProcess) {
    const owner = new Visitor(weir.url);
    const { status, body } = await owner.useLink(tokenOf(printedLink(weir.output)));
    if (status !== 200) throw new Error(body.message);
    return owner;
  }

  get headers() {
    return { cookie: [...this.cookies].map((pair) => pair.join('=')).join('; ') };
  }

  async send(path: string, json?: unknown, headers = {}) {
    const reply = await fetch(this.url + path, {
      method: json === undefined ? 'GET' : 'POST',
      headers: { ...this.headers, 'content-type': 'application/json', ...headers },
      body: JSON.stringify(json),
    });
    for (const cookie of reply.headers.getSetCookie()) {
      const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return { status: reply.status, headers: reply.headers, body: await reply.json() };
  }

  useLink = (token: string, form = {}) => this.send('/api/auth/use-link', { token, ...form });
  signIn = (email: string, password = PASSWORD) => this.send('/api/auth/sign-in', { email, password });
  signOut = () => this.send('/api/auth/sign-out', {});
  me = async () => (await this.send('/api/auth/session')).body.me;

  query = (path: string, input = {}) =>
    this.#result(`/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`);
  mutate = (path: string, input = {}) => this.#result(`/trpc/${path}`, input);

  /** Gives the invited person, signed in as NAME@example.com. */
  async invite(name: string, role: string) {
    const { token } = await this.mutate('people.invite', { role });
    const guest = new Visitor(this.url);
    const { status, body } = await guest.useLink(token, { name, email: `${name}@example.com`, password: PASSWORD });
    if (status !== 200) throw new Error(body.message);
    return guest;
  }

  async #result(path: string, json?: unknown) {
    const { body } = await this.send(path, json);
    if (body.error) throw new Error(`${body.error.data.code}: ${body.error.message}`);
    return body.result.data;
  }
}
