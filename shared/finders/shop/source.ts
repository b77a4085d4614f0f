import { byPages, type Source } from "../../model/source.ts";
import type { FoundPage } from "../../ports/finder.ts";
import { counted } from "../../text.ts";
import type { ShopProgress, ShopRequest, Trust } from "./memory.ts";

/** Says where a search has found that the rows are to be read, and why. */
export function sourceAfter(progress: ShopProgress, pages: FoundPage[], { memory }: ShopRequest): Source {
  const { atMs, catalogue } = progress;
  const { doubt, agreed } = progress.trust as Trust;
  const platform = catalogue.url ? catalogue.platforms[0] : memory?.catalogue?.platform;
  const [its, fault] = [`the shop's ${platform} catalogue`, catalogue.fault?.evidence ?? ""];
  const unused = (why: string): Source => ({ kind: "pages", why: byPages(why), atMs });
  const listed = pages.filter(({ listing }) => listing && !listing.setAside).length;
  if (!platform) return unused(`since no public catalogue was found. ${catalogue.fault?.isTelling ? fault : ""}`);
  if (!catalogue.url) return unused(`since ${its} cannot be read now. ${fault}`);
  if (doubt) return unused(`and not ${its}. ${doubt}`);
  if (!listed) return unused(`since ${its} gives the offers of none of them.`);
  const disputed = pages.filter(({ listing }) => listing?.setAside).length;
  const sentences = [
    `${counted(listed, "product")} ${listed === 1 ? "is" : "are"} read from ${its}, which`,
    agreed ? `agreed with ${counted(agreed, "page")}.` : "no page could be compared with.",
    disputed > 0 && `For ${disputed} more the page is read, since it disagrees.`,
    fault && `Pages are read for what it does not give. ${fault}`,
  ];
  return { kind: "catalogue", why: sentences.filter(Boolean).join(" "), atMs };
}
