import { expect, it } from "vitest";
import { cssOfXpath } from "../../shared/importing/carry/xpath.ts";

it.each([
  ["/html/body/div[2]//p[last()]", "html > body > div:nth-of-type(2) p:last-of-type"],
  ['//*[@id="fees"]/*[1]', "#fees > :nth-child(1)"],
  ["//div[@class='a and b'] | //h1//text()", 'div[class="a and b"], h1'],
  ["//a[contains(@href, '/p/') and not(@hidden)]", 'a[href*="/p/"]:not([hidden])'],
  ["//li[@a or starts-with(@b,'x|y')]", 'li:is([a], [b^="x|y"])'],
  ["//p[contains(concat(' ', normalize-space(@class), ' '), ' price ')]", 'p[class~="price"]'],
])("says %s in CSS", (xpath, css) => expect(cssOfXpath(xpath)).toBe(css));

it.each([
  "//li[@class='a'][2]",
  "(//li)[1]",
  "//a/@href",
  "//p/text()",
  "//p[contains(., 'a')]",
  "//p/..",
  "/div",
  "p",
  "//p[not(@a and @b)]",
])("has no CSS for %s", (xpath) => expect(cssOfXpath(xpath)).toBeUndefined());
