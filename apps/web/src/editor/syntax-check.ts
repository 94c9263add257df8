// A module of its own, so that the parsers behind `validate` load after the canvas has painted.
export { validate } from '@weir/core';
