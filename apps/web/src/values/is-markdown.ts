/** A heading, a fence, a table's rule, bold text or a link. */
const MARKDOWN_MARKS = /^(#{1,6} |```|\| ?:?-{3})|\*\*[^*\n]+\*\*|\]\(https?:/m;
/** A model that is stuck repeats a bullet. As Markdown that is a list so deep that parsing it freezes the tab. */
const ENDLESS_NESTING = /(?:[-*+][ \t]+|>[ \t]*|\d{1,9}[.)][ \t]+){30}/;

/** Whether a text is better shown as Markdown than as it is. */
export const isMarkdown = (text: string): boolean => MARKDOWN_MARKS.test(text) && !ENDLESS_NESTING.test(text);
