import { Failure } from '../../failure.ts';

export const empty = (title: string): Failure =>
  new Failure('EXTRACT_EMPTY', `${title} has no text in it. Check that it is the right file.`);

export const scanned = (title: string): Failure =>
  new Failure(
    'EXTRACT_EMPTY',
    `${title} has no text layer: it is a scan, or holds only pictures. Run it through OCR first, or attach it to a model that reads PDFs.`,
  );

export const locked = (title: string): Failure =>
  new Failure('EXTRACT_FAILED', `${title} needs a password. Save a copy without one, and use that.`);

export const damaged = (title: string, format: string): Failure =>
  new Failure('EXTRACT_FAILED', `${title} is a damaged or incomplete ${format}. Export or download it again.`);

export const unsupported = (title: string, what: string): Failure =>
  new Failure(
    'EXTRACT_FAILED',
    `${title} is ${what}. Text can be read from PDF, DOCX, HTML and plain text: save it as one of those.`,
  );
