import { watchFileSchema } from "../../shared/app/watch-file-schema.ts";
import { write } from "../print/terminal.ts";

export const schema = (): Promise<void> => write(`${JSON.stringify(watchFileSchema(), null, 2)}\n`);
