import { type Unzipped, unzipSync, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { Failure } from '../../failure.ts';
import { htmlToText } from './html.ts';
import { damaged, unsupported } from './refusals.ts';

const MAX_XML_MB = 64;
const SKIP_IMAGES = mammoth.images.imgElement(async () => ({ src: '' }));

/** By way of HTML, since mammoth's plain text loses table rows and footnotes. */
export async function readDocx(bytes: Buffer, title: string): Promise<string> {
  try {
    const parts = unpackXml(bytes, title);
    if (!Object.keys(parts).some((name) => name.startsWith('word/'))) {
      throw unsupported(title, 'a ZIP archive or an office file other than DOCX');
    }
    const buffer = Buffer.from(zipSync(parts, { level: 0 }));
    const { value } = await mammoth.convertToHtml(
      { buffer },
      { convertImage: SKIP_IMAGES, includeEmbeddedStyleMap: false },
    );
    return htmlToText(value);
  } catch (error) {
    throw error instanceof Failure ? error : damaged(title, 'DOCX');
  }
}

/** Mammoth would unpack any amount. fflate holds each part to its declared size, so the sum of those is a true limit. */
function unpackXml(bytes: Buffer, title: string): Unzipped {
  let totalBytes = 0;
  return unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      totalBytes += Math.max(size, originalSize);
      if (totalBytes <= MAX_XML_MB * 2 ** 20) return true;
      throw new Failure(
        'TOO_LARGE',
        `${title} unpacks to over ${MAX_XML_MB} MB, not counting pictures. Split it into parts.`,
      );
    },
  });
}
