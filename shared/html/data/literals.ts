// The data that a script spells out. Nothing is run.

import { type AnyNode, type CallExpression, parse } from "acorn";

/** What the parameters of a function that is called at once stand for. */
type Bound = Map<string, unknown>;

/** Every outermost object, array and long string in a script. What is computed in one is left out of it. */
export function literalsIn(script: string): unknown[] {
  const found: unknown[] = [];
  const visit = (node: AnyNode, bound: Bound): void => {
    const isData = node.type === "ObjectExpression" || node.type === "ArrayExpression" || node.type === "Literal";
    const value = isData ? literalOf(node, bound, visit) : undefined;
    if (typeof value === "object" || (typeof value === "string" && value.length > 20)) found.push(value);
    if (isData) return;
    const inner = node.type === "CallExpression" ? boundBy(node, bound) : bound;
    for (const child of Object.values(node).flat()) if (typeof child?.type === "string") visit(child, inner);
  };
  try {
    visit(parse(script, { ecmaVersion: "latest", allowReturnOutsideFunction: true }), new Map());
  } catch {
    // A template, a module, or one that nests without end.
  }
  return found;
}

/** Bundlers pass repeated values as arguments: `(function (a, b) { return { price: a } })(10, 20)`. */
function boundBy({ callee, arguments: given }: CallExpression, outer: Bound): Bound {
  if (callee.type !== "FunctionExpression" || !given.length) return outer;
  return new Map(
    callee.params.flatMap((name, at) =>
      name.type === "Identifier" && given[at] ? [[name.name, literalOf(given[at], outer, () => {})]] : [],
    ),
  );
}

function literalOf(node: AnyNode | null, bound: Bound, other: (node: AnyNode, bound: Bound) => void): unknown {
  const inner = (child: AnyNode | null): unknown => literalOf(child, bound, other);
  switch (node?.type) {
    case undefined:
      return undefined;
    case "Literal":
      return node.regex || node.bigint ? undefined : node.value;
    case "Identifier":
      return bound.get(node.name);
    case "ArrayExpression":
      return node.elements.map(inner);
    case "ObjectExpression":
      return Object.fromEntries(
        node.properties.flatMap((one) =>
          one.type === "Property" && !one.computed
            ? [[one.key.type === "Identifier" ? one.key.name : String(inner(one.key)), inner(one.value)]]
            : [],
        ),
      );
    case "UnaryExpression": {
      const value = inner(node.argument);
      if (typeof value !== "number") return undefined;
      return node.operator === "!" ? !value : node.operator === "-" ? -value : undefined;
    }
    default:
      other(node as AnyNode, bound);
      return undefined;
  }
}
