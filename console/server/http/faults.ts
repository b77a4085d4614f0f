import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import {
  errorText,
  InputError,
  NameTakenError,
  NotFoundError,
  PageError,
  type Wording,
} from "../../../shared/app/errors.ts";

export const Fault = z
  .object({
    error: z.string().describe("What is wrong, and what to do."),
    remedy: z.string().optional().describe("A short name for what to do, such as sign-in."),
  })
  .meta({ id: "Error" });

export type FaultAnswer = z.output<typeof Fault> & { status: ContentfulStatusCode };

function statusOf(error: InputError | PageError): ContentfulStatusCode {
  if (error instanceof NotFoundError) return 404;
  if (error instanceof NameTakenError) return 409;
  return error instanceof InputError ? 400 : 502;
}

/** `onFault` hears of one that is the program's own. */
export function answerTo(error: Error, wording: Wording, onFault: (error: unknown) => void): FaultAnswer {
  if (error instanceof HTTPException) return { status: error.status, error: error.message };
  if (error instanceof InputError || error instanceof PageError)
    return { status: statusOf(error), error: errorText(wording, error), remedy: error.remedy?.do };
  onFault(error);
  return { status: 500, error: `wrapwatch failed: ${error.message}` };
}
