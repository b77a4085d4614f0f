import { checkedAddress } from "../model/address.ts";
import type { TypedSettings } from "../model/settings.ts";
import { settingsAfter } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { addressesAfter, addressesOf, type Edit, type EditPlan, inheritedBy, planEdit } from "./edit.ts";

/** An edit as its owner gives it: only what is to differ. */
export interface TypedEdit extends Omit<Edit, "settings" | "inherited"> {
  settings?: TypedSettings | undefined;
  addUrls?: string[] | undefined;
  dropUrls?: string[] | undefined;
  /** Its headers, logins and the like are meant for the new addresses too. */
  keepsAccess?: boolean | undefined;
}

export async function planTypedEdit(world: World, watch: Watch, edit: TypedEdit): Promise<EditPlan> {
  const { settings: typed = {}, urls, addUrls, dropUrls, keepsAccess } = edit;
  const settings = settingsAfter(watch.settings, typed);
  return planEdit(world, watch, {
    ...edit,
    urls: addressesAfter(urls?.map(checkedAddress) ?? (await addressesOf(world, watch)), addUrls, dropUrls),
    settings: edit.settings && settings,
    inherited: keepsAccess ? undefined : inheritedBy(typed, settings),
  });
}
