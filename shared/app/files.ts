// The readers of users' files, which are loaded only when one is given.

export { readAddresses } from "../files/addresses.ts";
export { cookiesByOrigin, parseCookiesTxt } from "../files/cookies-txt.ts";
export { readExamples } from "../files/read.ts";
