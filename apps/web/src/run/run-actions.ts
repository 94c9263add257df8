/** What the page around a run's panels can do. A panel offers only what it is given. */
export interface RunActions {
  /** Starts a new run that reuses all that completed, but for the nodes or items (`write[3]`) in `from`. */
  retry?(from?: string[]): void;
  /** Opens a node's part of the run. */
  show?(node: string): void;
  /** Opens a node's setting in the editor; with no node, the workflow's. */
  edit?(node: string | undefined, field?: string): void;
  /** Set while a retry is starting. */
  busy?: boolean;
}
