export { doJob as default } from "../../shared/app/reader-thread.ts";
