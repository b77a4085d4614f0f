import { CfnCondition, CfnResource, Fn, Token } from "aws-cdk-lib";
import type { Construct } from "constructs";
import type { Existing } from "./props.ts";

/**
 * The name of the existing resource if there is one, and otherwise of the one that `create` makes. The stack does not
 * manage an existing one's settings, and a parameter that is emptied again gives it a new, empty resource.
 */
export function existingOrNew(
  existing: Existing | undefined,
  create: () => [resource: Construct, name: string],
): string {
  if (existing === undefined || existing === "") return create()[1];
  if (typeof existing === "string") return existing;
  const [resource, name] = create();
  const isNew = new CfnCondition(resource, "IsNew", { expression: Fn.conditionEquals(existing.valueAsString, "") });
  for (const part of resource.node.findAll().filter(CfnResource.isCfnResource)) part.cfnOptions.condition = isNew;
  return Token.asString(Fn.conditionIf(isNew.logicalId, name, existing.valueAsString));
}
