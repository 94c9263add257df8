import { formatPath, type Path, type Problem } from '@weir/core';
import { validationMessages } from '../i18n/validation-messages.ts';

/** A problem as it is told beside its field, which already says where it is. */
export interface Fault {
  /** From the field down, such as `[0, 'when']`. */
  path: Path;
  message: string;
}

export function faultsOf(problems: Problem[], field: string): Fault[] {
  return problems
    .filter((problem) => problem.field === field)
    .map(({ node = '', path, message }) => {
      const below = path.slice(path.indexOf(field, 2) + 1);
      const place = validationMessages().at(formatPath([node, field, ...below]), '');
      return { path: below, message: message.startsWith(place) ? message.slice(place.length) : message };
    });
}

export const faultText = ({ path, message }: Fault): string =>
  path.length > 0 ? validationMessages().at(formatPath(path), message) : message;

/** To the parser an empty condition is one that ends too soon, which would help nobody. */
export function conditionFault(faults: Fault[], row: number, when: string): string | undefined {
  const fault = faults.find(({ path }) => path[0] === row);
  return fault && (when.trim() ? fault.message : validationMessages().required());
}
