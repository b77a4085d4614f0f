// Examples as they are typed.

export { trimValue } from "../files/cells.ts";
export { checkNames, completeExamples, isMetadata } from "../files/fields.ts";
export { parseInlineExamples } from "../files/inline.ts";
export { CODE_FENCE, lineAt, refusalAt } from "../files/source.ts";
