import { expect, it } from "vitest";
import { circlesIn } from "../../tools/circles.ts";

const circles = (...imports: string[]) => circlesIn(imports.map((one) => one.split(" > ")));

it.each([
  ["two folders, by different files", ["a/1.ts > b/1.ts", "b/2.ts > a/2.ts"]],
  ["three folders", ["a/1.ts > b/1.ts", "b/1.ts > c/1.ts", "c/1.ts > a/2.ts"]],
  ["folders deep down", ["a/b/x/1.ts > a/b/y/z/1.ts", "a/b/y/2.ts > a/b/x/2.ts"]],
  ["a folder's own files and its subfolder", ["a/1.ts > a/b/1.ts", "a/b/2.ts > a/2.ts"]],
])("finds a circle between %s, with the imports that close it", (_name, imports) => {
  expect(circles(...imports).map((circle) => circle.map((one) => one.join(" > ")))).toEqual([imports]);
});

it("finds none where two ways lead to one folder, or within a folder", () => {
  expect(
    circles("a/1.ts > b/1.ts", "a/1.ts > c/1.ts", "b/1.ts > c/1.ts", "c/1.ts > c/2.ts", "c/2.ts > c/1.ts"),
  ).toEqual([]);
});
