import { describe, expect, it } from "vitest";
import { InputError } from "../../shared/errors.ts";
import { createAddressGuard, parseAllowPrivate } from "../../shared/web/fetch/address-guard.ts";

describe("the address guard", () => {
  const guard = createAddressGuard([]);

  it.each([
    ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "198.18.0.1"],
    ...["224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1", "::7f00:1"],
    ...["::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::", "nonsense"],
  ])("refuses %s", (ip) => {
    expect(guard("shop.test", ip)).toBe(false);
  });

  it.each(["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])(
    "permits %s",
    (ip) => {
      expect(guard("shop.test", ip)).toBe(true);
    },
  );

  it("permits listed names, addresses and ranges, and nothing near them", () => {
    const listed = createAddressGuard(parseAllowPrivate("NAS.local, 127.0.0.1, 10.1.0.0/16, fd00::/8"));

    expect(listed("nas.local.", "192.168.1.9")).toBe(true);
    expect(listed("shop.test", "::ffff:127.0.0.1")).toBe(true);
    expect(listed("shop.test", "10.1.255.1")).toBe(true);
    expect(listed("shop.test", "fd12::1")).toBe(true);
    expect(listed("evil.nas.local", "192.168.1.9")).toBe(false);
    expect(listed("shop.test", "127.0.0.2")).toBe(false);
    expect(listed("shop.test", "10.2.0.1")).toBe(false);
  });
});

describe("parseAllowPrivate", () => {
  it("reads nothing as an empty list, and tidies the rest", () => {
    expect(parseAllowPrivate(undefined)).toEqual([]);
    expect(parseAllowPrivate(" LocalHost ,[::1],, 10.0.0.0/8,")).toEqual(["localhost", "::1", "10.0.0.0/8"]);
  });

  it.each(["*", "1", "10/8", "10.0.0.0/33", "10.0.0.0/8/8", "300.1.1.1", "localhost:80", "http://nas", "a b"])(
    "refuses %s",
    (text) => {
      expect(() => parseAllowPrivate(text)).toThrow(InputError);
    },
  );
});
