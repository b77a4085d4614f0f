// Errors and reasons, which each host words in its own way.

export { ExpectedError, errorText, InputError, NameTakenError, NotFoundError, PageError } from "../errors.ts";
export {
  byKey,
  type OptionName,
  optionKey,
  type Reason,
  type Remedy,
  type RemedyWords,
  reasonText,
  type Wording,
} from "../reasons.ts";
