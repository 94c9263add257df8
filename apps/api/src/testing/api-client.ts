/** Calls the REST API as a script would. */
export class ApiClient {
  url: string;
  key: string;

  constructor(url: string, key: string) {
    this.url = url;
    this.key = key;
  }

  fetch(path: string, init: RequestInit = {}) {
    const headers = { authorization: `Bearer ${this.key}`, ...init.headers };
    return fetch(`${this.url}/api/v1${path}`, { ...init, headers });
  }

  /** Gives the status and the body, whatever they are. */
  async request(method: string, path: string, json?: unknown) {
    const content = json !== undefined && {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(json),
    };
    const reply = await this.fetch(path, { method, ...content });
    return { status: reply.status, body: await reply.json() };
  }

  /** Gives the body, and throws unless the call succeeded. */
  async call(method: string, path: string, json?: unknown) {
    const { status, body } = await this.request(method, path, json);
    if (status !== 200) throw new Error(`${method} ${path} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  get = (path: string) => this.call('GET', path);
  post = (path: string, json: unknown = {}) => this.call('POST', path, json);

  /** Starts a run and gives its id. */
  start = async (workflow: unknown, options = {}): Promise<string> =>
    (await this.post('/runs', { workflow, ...options })).id;

  /** Runs a workflow to its end. */
  run = (workflow: unknown, options = {}) => this.post('/runs', { workflow, wait: true, ...options });

  jobs = async (runId: string) => (await this.get(`/runs/${runId}/jobs`)).jobs;

  async upload(name: string, body: BodyInit, type = 'application/octet-stream') {
    const init = { method: 'POST', body, headers: { 'content-type': type }, duplex: 'half' };
    return (await this.fetch(`/artifacts?${new URLSearchParams({ name })}`, init)).json();
  }

  async download({ id }: { id: string }) {
    return Buffer.from(await (await this.fetch(`/artifacts/${id}`)).arrayBuffer());
  }

  /** A run's events as they come, until its end. */
  async *follow(runId: string, after = 0) {
    const reply = await this.fetch(`/runs/${runId}/events`, { headers: { 'last-event-id': String(after) } });
    if (!reply.ok || !reply.body) throw new Error(`The event stream gave ${reply.status}.`);
    let unfinished = '';
    for await (const text of reply.body.pipeThrough(new TextDecoderStream())) {
      const frames = (unfinished + text).split('\n\n');
      unfinished = frames.pop() ?? '';
      for (const frame of frames)
        if (frame.includes('\ndata: ')) yield JSON.parse(frame.slice(frame.indexOf('\ndata: ') + 7));
    }
  }

  async events(runId: string, after = 0) {
    const events = [];
    for await (const event of this.follow(runId, after)) events.push(event);
    return events;
  }

  /** The first event of that type, once it has happened. */
  async event(runId: string, type: string, node?: string) {
    for await (const event of this.follow(runId))
      if (event.type === type && (!node || event.node === node)) return event;
    throw new Error(`The run ended with no ${type}.`);
  }

  async ended(runId: string) {
    await this.events(runId);
    return this.get(`/runs/${runId}`);
  }
}
