import type { Analysis, Workflow } from '@weir/core';
import { useMemo, useRef } from 'react';
import { type Language, useLanguage } from '../i18n/language.ts';
import { buildScene, type Scene, type SceneOptions } from './scene.ts';

export function useScene(workflow: Workflow, analysis: Analysis, { editable, marks }: SceneOptions): Scene {
  const language = useLanguage();
  const last = useRef<{ scene: Scene; language: Language }>(undefined);
  return useMemo(() => {
    // Names for screen readers are part of a scene, so another language starts afresh.
    const previous = last.current?.language === language ? last.current.scene : undefined;
    last.current = { scene: buildScene(workflow, analysis, { editable, marks }, previous), language };
    return last.current.scene;
  }, [workflow, analysis, editable, marks, language]);
}
