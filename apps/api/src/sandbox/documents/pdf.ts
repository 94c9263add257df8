import { LIMITS } from '@weir/core';
import { getResolvedPDFJS } from 'unpdf';
import { Failure } from '../../failure.ts';
import { paths } from '../../paths.ts';
import { damaged, locked, scanned } from './refusals.ts';

type PdfJs = Awaited<ReturnType<typeof getResolvedPDFJS>>;
type Pdf = Awaited<ReturnType<PdfJs['getDocument']>['promise']>;

export async function loadPdfReader(): Promise<(bytes: Buffer, title: string) => Promise<string>> {
  const { getDocument, VerbosityLevel } = await getResolvedPDFJS();
  return async (bytes, title) => {
    const loading = getDocument({
      data: new Uint8Array(bytes),
      // Chinese, Japanese and Korean fonts that are not embedded name one of these tables; without it they give no text.
      cMapUrl: `${paths.pdfCmaps}/`,
      cMapPacked: true,
      isEvalSupported: false,
      useSystemFonts: true,
      verbosity: VerbosityLevel.ERRORS,
    });
    try {
      const text = await textOf(await loading.promise);
      if (!text) throw scanned(title);
      return text;
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw (error as Error).name === 'PasswordException' ? locked(title) : damaged(title, 'PDF');
    } finally {
      await loading.destroy();
    }
  };
}

/** One page at a time, so that memory stays flat. It stops once the text is sure to be refused as too large. */
async function textOf(pdf: Pdf): Promise<string> {
  const pages: string[] = [];
  for (let number = 1, length = 0; number <= pdf.numPages && length <= LIMITS.valueBytes; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const text = items
      .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
      .join('')
      .trim();
    page.cleanup();
    if (text) pages.push(text);
    length += text.length;
  }
  return pages.join('\n\n');
}
