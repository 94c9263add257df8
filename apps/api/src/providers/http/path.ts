import { refusal } from '../failures.ts';

const SEGMENTS = /^\w[\w.@-]*(\/\w[\w.@-]*)*$/;

/** A name from a workflow that goes into a URL, where `..` or `?` would send the key to another endpoint. */
export function asPath(name: string, what: string): string {
  if (SEGMENTS.test(name)) return name;
  throw refusal(`${JSON.stringify(name)} is not the name of a ${what}. Use only letters, digits and _ . - /`);
}
