import { expect, it } from "vitest";
import { readOptions } from "../../infra/options.ts";
import { InputError } from "../../shared/errors.ts";

it("needs no context", () => {
  expect(readOptions(() => undefined)).toEqual({
    stackName: "wrapwatch",
    parameterName: "/wrapwatch/wrapwatch/settings",
    allowPrivate: [],
    alertEmail: undefined,
    render: false,
  });
});

it.each([
  ["stack", "my stack"],
  ["allowPrivate", "10/8"],
  ["alertEmail", "ann"],
  ["render", "yes"],
])("refuses %s=%s", (key, value) => {
  expect(() => readOptions((asked) => (asked === key ? value : undefined))).toThrow(InputError);
});
