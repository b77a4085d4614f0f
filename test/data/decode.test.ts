import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { dataOf } from "../../shared/data/decode.ts";
import { formatOf } from "../../shared/data/format.ts";
import { decodeJson } from "../../shared/data/json.ts";
import { listsIn } from "../../shared/data/lists.ts";
import { decodeTable } from "../../shared/data/table.ts";
import { DataError } from "../../shared/data/tree.ts";
import { decodeXml } from "../../shared/data/xml.ts";

const raw = (text) => ({ bytes: Buffer.from(text) });
const rootOf = (text) => dataOf(raw(text)).root;
const RUNS = { seed: 17, numRuns: 300 };

function ruleOf(text) {
  try {
    return rootOf(text) && "decoded";
  } catch (error) {
    if (error instanceof DataError) return error.rule;
    throw error;
  }
}

it.each([
  ['\ufeff {"a":1}', "json"],
  ["[]", "json"],
  [')]}\',\n[{"a":1}]', "json"],
  ['show({"a":1});', "json"],
  ['<?xml version="1.0"?><!-- <html> --><shop/>', "xml"],
  ["<rss><channel><item><description><![CDATA[<p>Hi</p>]]></description></item></channel></rss>", "xml"],
  ["<teas><tea>Assam</tea></teas>", "xml"],
  ['<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><body/></html>', "html"],
  ["<ul><li>Assam</li></ul>", "html"],
  ["<my-shop><div>Assam</div></my-shop>", "html"],
  ["Warning: slow, very slow\n<html><body>Hi</body></html>", "html"],
  ["", "html"],
  ["name;price\nAssam;4,20", "table"],
  ["A1,<p>Strong</p>,4.20\nA2,<p>Mild</p>,4.80\nA3,<p>Green</p>,7.50\n", "table"],
  ["[Notice] We are closed today.", "text"],
  ["We open at nine, as ever.\nWe close at five, or later.\nCome in, and sit down.\n", "text"],
])("takes %j for %s", (text, format) => {
  expect(formatOf(raw(text))).toBe(format);
});

describe("JSON", () => {
  it("reads lines of it as an array, and keeps long ids whole", () => {
    expect(rootOf('{"id":12345678901234567891,"n":"12345678901234567891"}\r\n\r\n{"id":2.5}\n')).toEqual([
      { id: "12345678901234567891", n: "12345678901234567891" },
      { id: 2.5 },
    ]);
    expect(rootOf('/**/ cb([{"a":"})"}]);')).toEqual([{ a: "})" }]);
  });

  it.each([
    ['{"a":[1,', "cut-short"],
    ['{"a":1}\n{"a":"x', "cut-short"],
    ['{"a":1,}', "malformed"],
    ['{"a":1} Fatal error', "malformed"],
    ["[".repeat(100_000), "page-limit"],
  ])("refuses %.30j as %s", (text, rule) => {
    expect(ruleOf(text)).toBe(rule);
  });

  it("agrees with the engine, and takes no beginning of a value for the whole", () => {
    const short = (_, value) => (typeof value === "number" && Math.abs(value) > 1e13 ? 1 : value);
    fc.assert(
      fc.property(fc.array(fc.jsonValue()), fc.nat(), (value, cut) => {
        const text = JSON.stringify({ value }, short, cut % 3);
        expect(decodeJson(text)).toEqual(JSON.parse(text));
        expect(() => decodeJson(text.slice(0, 1 + (cut % (text.length - 1))))).toThrow(/cut short/);
      }),
      RUNS,
    );
  });
});

describe("XML", () => {
  it("gives attributes, repeated children and prose", () => {
    expect(
      rootOf(
        '<r xmlns:g="x" n="1 &amp; 2"><g:b>x</g:b><g:b u="kg"><![CDATA[<2>]]></g:b><c>Very <i>good</i></c><d/></r>',
      ),
    ).toEqual({
      r: {
        "@n": "1 & 2",
        "g:b": ["x", { "@u": "kg", "#text": "<2>" }],
        c: { i: "good", "#text": "Very <i>good</i>" },
        d: "",
      },
    });
  });

  it("expands no entity that the document defines", () => {
    const entities = '<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY f SYSTEM "file:///secret">';
    expect(rootOf(`<?xml version="1.0"?><!DOCTYPE r [${entities}]><r><x>&b;</x><y>&f;</y></r>`)).toEqual({
      r: { x: "&b;", y: "&f;" },
    });
  });

  it("follows its declared encoding", () => {
    const bytes = Buffer.from('<?xml version="1.0" encoding="windows-1251"?><r>\xd7\xe0\xe9</r>', "latin1");
    expect(dataOf({ bytes }).root).toEqual({ r: "Чай" });
  });

  it("refuses what is cut anywhere, or too deep", () => {
    const xml = '<r><i n="1"><t><![CDATA[x]]></t></i><!-- c --><i/></r>';
    for (let end = 1; end < xml.length; end++) expect(() => decodeXml(xml.slice(0, end))).toThrow(DataError);
    expect(ruleOf("<n>".repeat(100_000))).toBe("page-limit");
  });
});

describe("a table", () => {
  const TEAS = [
    { name: "Assam, strong", price: "4.20" },
    { name: "Sencha", price: "7.50" },
  ];

  it.each([
    'name,price\n"Assam, strong",4.20\nSencha,7.50',
    "\ufeffNAME;Price\r\nAssam, strong;4.20\r\n;\r\nSencha;7.50\r\n\r\n",
    "Price list of May\n\nName \t Price\nAssam, strong\t4.20\nSencha\t7.50\n",
    "sep=|\nname|price\nAssam, strong|4.20\nname|price\nSencha|7.50\nPrices may change\n",
  ])("reads %j as the clean one", (text) => {
    expect(rootOf(text)).toEqual(TEAS);
  });

  it("leaves out its units, its total and a spreadsheet's errors", () => {
    expect(decodeTable("name,price,stock\n,$,-\nAssam,4.20,#DIV/0!\nSencha,7.50,3\nTotal,11.70,3\n")).toEqual([
      { name: "Assam", price: "4.20", stock: "" },
      { name: "Sencha", price: "7.50", stock: "3" },
    ]);
  });

  it("numbers the columns of one without a header, and marks a row with too many cells", () => {
    expect(decodeTable("Assam,4.20\nOolong,9.60\nEarl, Grey,4.80\n")).toEqual([
      { "column 1": "Assam", "column 2": "4.20" },
      { "column 1": "Oolong", "column 2": "9.60" },
      { "column 1": "Earl", "column 2": "Grey", "#ragged": true },
    ]);
  });

  it("marks a row that lacks a cell, unless that is its last", () => {
    const table = "name,price,kg,stock\nAssam,4.20,0.10,yes\nOolong,0.25,yes\nSencha,7.50,0.10\nMate,3.10,0.50,no\n";
    expect(decodeTable(table).map((row) => "#ragged" in row)).toEqual([false, true, false, false]);
  });

  it.each([
    ["name,price,stock\nAssam,4.20,1\nSencha,7.", "cut-short"],
    ['name,price\nAssam,4.20\nOolong,9.60\n"Sen', "cut-short"],
    ['name,price\nAssam,4.20\nOolong,9.60\n"Sen,7.50\nMatcha,1\nKeemun,2\n', "malformed"],
    [`name,${"x,".repeat(3000)}\n`, "page-limit"],
  ])("refuses %.50j as %s", (text, rule) => {
    expect(ruleOf(text)).toBe(rule);
  });

  it("gives back what a writer of CSV was given", () => {
    const name = fc.stringMatching(/^[A-Z][a-z ,;"|\n]{0,12}[a-z]$/);
    const rows = fc.array(fc.record({ name, price: fc.nat(9999).map(String) }), { minLength: 1 });
    fc.assert(
      fc.property(rows, fc.constantFrom(",", ";", "\t", "|"), (given, delimiter) => {
        expect(decodeTable(Papa.unparse(given, { delimiter }))).toEqual(given);
      }),
      RUNS,
    );
  });
});

describe("the data in a page", () => {
  const page = (body) => `<!doctype html><html><body>${body}</body></html>`;
  const chunk = (text) => `<script>self.__next_f.push([1,${JSON.stringify(text)}])</script>`;

  it("follows a stream's references, past a text that has no line break", () => {
    const stream =
      '1:T3,né2:{"name":"Assam","cost":"$$4.20","note":"$1"}\n3:["$","div",null,{"children":["$","$L9",null,{"teas":["$2"]}]}]\n';
    const { components } = rootOf(page(chunk(stream.slice(0, 20)) + chunk(stream.slice(20))));
    expect(components).toContainEqual({ teas: [{ name: "Assam", cost: "$4.20", note: "né" }] });
  });

  it("follows a cache's references, and lists them in bounded time however they loop", () => {
    const refs = Array.from({ length: 40 }, (_, at) => ({ __ref: `Tea:${at}` }));
    const teas = refs.map(({ __ref }) => [__ref, { name: __ref, like: refs, unlike: refs.slice(1) }]);
    const data = dataOf(
      raw(
        page(
          `<script>window.S=${JSON.stringify({ ROOT_QUERY: { teas: refs }, ...Object.fromEntries(teas) })}</script>`,
        ),
      ),
    );
    expect(data.root.script[0].ROOT_QUERY.teas[3].like[5].name).toBe("Tea:5");
    expect(listsIn(data).length).toBeLessThanOrEqual(20_000);
  });
});

it.each([
  ["JSON", `[${"1,".repeat(5_000_001)}1]`],
  ["JSON Lines", "{}\n".repeat(250_001)],
  ["a table", `name,price\n${"Assam,4\n".repeat(500_001)}`],
])("refuses %s with too many values", (_, text) => {
  expect(ruleOf(text)).toBe("page-limit");
});

it("fails on damaged data only with its own error", () => {
  const seeds = [
    '{"a":[{"b":"x\\"y","c":1e3}],"__proto__":{"__ref":"A:1"}}',
    '<?xml version="1.0"?><a b="c"><d><![CDATA[e]]></d><__proto__/></a>',
    'name,price\n"a ""b""",1\nc,2\n',
  ];
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.constantFrom("", '"', "\\", "<", ">", "{", "]", ",", "\n", "\0", "&#", "</a>", "]]>"),
  );
  fc.assert(
    fc.property(fc.constantFrom(...seeds), fc.array(edit, { maxLength: 5 }), (seed, edits) => {
      const text = edits.reduce(
        (own, [at, length, put]) => own.slice(0, at % own.length) + put + own.slice((at % own.length) + length),
        seed,
      );
      if (ruleOf(text) === "decoded") expect(listsIn(dataOf(raw(text))).length).toBeGreaterThan(0);
      expect(Object.keys(Object.prototype)).toEqual([]);
    }),
    { ...RUNS, numRuns: 1500 },
  );
});
