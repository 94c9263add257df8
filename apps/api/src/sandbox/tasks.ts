import { failedChecks, firstTrue } from './javascript/conditions.ts';
import type { WithRealm } from './javascript/realm.ts';
import { runScript } from './javascript/script.ts';
import type { TaskName, Tasks } from './protocol.ts';

type Preparations = {
  [Name in TaskName]: (...args: Parameters<Tasks[Name]>) => Promise<() => ReturnType<Tasks[Name]>>;
};

/** A dynamic import goes through the module loader every time, which costs as much as a small task. */
function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let module: Promise<Module> | undefined;
  return () => (module ??= load());
}

const realms = lazy(() => import('./javascript/realm.ts'));
const validation = lazy(() => import('./schemas/validate.ts'));
const sampling = lazy(() => import('./schemas/sample.ts'));
const templates = lazy(() => import('./template.ts'));
const extraction = lazy(() => import('./extract.ts'));
const documents = lazy(() => import('./documents/read.ts'));
const loadJavaScript = async (): Promise<WithRealm> => (await realms()).loadJavaScript();

/** Each task first loads what it needs, which is not timed, and then returns its work, which is. */
export const prepare: Preparations = {
  async script(code, inputs) {
    const withRealm = await loadJavaScript();
    return () => withRealm(inputs, (realm) => runScript(realm, code));
  },
  async firstTrue(expressions, variables) {
    const withRealm = await loadJavaScript();
    return () => withRealm(variables, (realm) => firstTrue(realm, expressions));
  },
  async judge({ schema, checks, output, inputs }) {
    const validator = schema === undefined ? undefined : await validation();
    const withRealm = checks.length === 0 ? undefined : await loadJavaScript();
    return () => {
      const reasons = validator?.violations(schema ?? true, output) ?? [];
      // Checks may rely on the shape that the schema promises.
      if (reasons.length > 0 || !withRealm) return reasons;
      return withRealm({ inputs, output }, (realm) => failedChecks(realm, checks));
    };
  },
  async template(source, variables) {
    const { renderTemplate } = await templates();
    return () => renderTemplate(source, variables);
  },
  async regex(pattern, text) {
    const { extractByPattern } = await extraction();
    return () => extractByPattern(pattern, text);
  },
  async jsonPath(path, value) {
    const { extractByPath } = await extraction();
    return () => extractByPath(path, value);
  },
  async document(file) {
    return (await documents()).prepareDocument(file);
  },
  async sample(schema, seed) {
    const { sample } = await sampling();
    return () => sample(schema, seed);
  },
};
