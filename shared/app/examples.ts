// Examples as they are typed.

export { parseInlineExamples } from "../files/inline.ts";
