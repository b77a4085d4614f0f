import { VERSION } from "../../version.ts";

/** The name under which a robots.txt addresses us (RFC 9309 2.2.1). */
export const PRODUCT_TOKEN = "wrapwatch";

export const USER_AGENT = `${PRODUCT_TOKEN}/${VERSION}`;
