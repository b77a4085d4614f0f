/** The name under which a robots.txt addresses us (RFC 9309 2.2.1). */
export const PRODUCT_TOKEN = "wrapwatch";

/** Spelled out because a Lambda bundle has no package.json beside it; a test keeps the two versions equal. */
export const USER_AGENT = `${PRODUCT_TOKEN}/0.1.0`;
