import { expect, type Locator, type Page } from '@playwright/test';
import type { WeirProcess } from '../../apps/api/src/testing/weir-process.ts';

type Point = { x: number; y: number };

/** The editor as a user handles it: by pointer and keys. Ports are written `NODE.PORT`, and the spare one `NODE.+`. */
export class EditorPage {
  readonly page: Page;
  readonly weir: WeirProcess;
  readonly id: string;

  constructor(page: Page, weir: WeirProcess, id: string) {
    this.page = page;
    this.weir = weir;
    this.id = id;
  }

  /** Saves a draft and opens it. */
  static async open(page: Page, weir: WeirProcess, workflow: object = {}) {
    const draft = { format: 1, name: 'Test', nodes: [], ...workflow };
    const { id } = await weir.post('/workflows', { workflow: draft, publish: false });
    return new EditorPage(page, weir, id).goto();
  }

  async goto() {
    await this.page.goto(`/workflows/${this.id}`);
    await expect(this.saveState).toBeVisible();
    await expect(this.page.locator('[data-inspector] > *').first()).toBeVisible();
    return this;
  }

  get canvas() {
    return this.page.locator('.react-flow__pane').first();
  }

  get saveState() {
    return this.page.getByRole('status', { name: 'Save state' });
  }

  node = (id: string) => this.page.locator(`.react-flow__node[data-id="${id}"]`);
  wire = (from: string, to: string) => this.page.locator(`.react-flow__edge[data-id="${from}>${to}"]`);
  output = (ref: string) => this.#handle(ref, 'source');
  input = (ref: string) => this.#handle(ref, 'target');

  #handle(ref: string, side: string) {
    const [node = '', port] = ref.split('.');
    return this.node(node).locator(`.react-flow__handle.${side}[data-handleid="${port}"]`);
  }

  /** A point on the canvas, by its share of the width and the height. */
  async spot(across: number, down: number): Promise<Point> {
    const { x, y, width, height } = await boxOf(this.canvas);
    return { x: x + width * across, y: y + height * down };
  }

  /** Presses at one place and moves to another, with the button still down. */
  async hold(from: Locator | Point, to: Locator | Point) {
    if ('hover' in from) await from.hover();
    else await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    const { x, y } = 'hover' in to ? await centerOf(to) : to;
    await this.page.mouse.move(x, y, { steps: 4 });
  }

  async drag(from: Locator | Point, to: Locator | Point) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  /** Drags a kind from the palette. */
  async add(kind: string, across: number, down: number) {
    const before = await this.page.locator('.react-flow__node').count();
    await this.drag(this.page.locator(`[data-kind="${kind}"]`), await this.spot(across, down));
    await expect(this.page.locator('.react-flow__node')).toHaveCount(before + 1);
    await expect(this.page.locator('.react-flow__node.selected')).toBeFocused();
  }

  connect = (from: string, to: string) => this.drag(this.output(from), this.input(to));

  /** Clicks a node's title. */
  select = (id: string) => this.node(id).locator('.font-semibold').first().click();

  /** Searches the list that is open, and takes the first match. */
  async pick(query: string) {
    await expect(this.page.getByRole('dialog').getByRole('combobox')).toBeFocused();
    await this.page.keyboard.type(query);
    await this.page.keyboard.press('Enter');
  }

  /** The draft on the server, once every edit is there. */
  async saved() {
    await expect(this.saveState).toHaveText('Saved');
    return (await this.weir.get(`/workflows/${this.id}`)).draft;
  }

  /** The saved edges, as sorted `FROM>TO`. */
  async savedWires(): Promise<string[]> {
    const { edges = [] } = await this.saved();
    return edges.map(({ from, to }: { from: string; to: string }) => `${from}>${to}`).sort();
  }
}

export async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on screen.`);
  return box;
}

export async function centerOf(locator: Locator): Promise<Point> {
  const { x, y, width, height } = await boxOf(locator);
  return { x: x + width / 2, y: y + height / 2 };
}
