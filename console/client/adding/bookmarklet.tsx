import { Icon } from "../ui/icon.tsx";
import { toast } from "../ui/toast.tsx";

/** It holds no token, and only fills the address in. */
const scriptFor = (origin: string): string =>
  `javascript:void open('${origin}/add?url='+encodeURIComponent(location.href),'_blank','noopener')`;

export function Bookmarklet() {
  const explain = (event: Event): void => {
    event.preventDefault();
    toast("Drag this button to your bookmarks bar, or bookmark it from its menu. Then use it on a shop's page.");
  };
  return (
    <a class="button plain bookmarklet" href={scriptFor(location.origin)} onClick={explain}>
      <Icon name="plus" />
      Watch with wrapwatch
    </a>
  );
}

export const BOOKMARKLET_USE = "Drag this to your bookmarks bar. On any page, a click on it brings that page here.";
