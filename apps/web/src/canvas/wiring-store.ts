import { create } from 'zustand';
import type { Judge, WireEnd } from './wire-rules.ts';

/** The wire that is being dragged, if any. It is no part of the document until it is dropped. */
export const useWiring = create<{ wiring?: { start: WireEnd; judge: Judge } }>(() => ({}));
