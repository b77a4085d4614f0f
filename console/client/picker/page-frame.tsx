import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../../shared/app/basics.ts";
import { Loading } from "../ui/states.tsx";
import { dress, hasLayout, putOverlaysAway, switchSheets } from "./frame-dress.ts";
import { listen } from "./frame-listen.ts";
import { FramePage } from "./frame-page.ts";
import { keepInView, type Layer, paint } from "./frame-paint.ts";

interface PageFrameProps {
  src: string;
  title: string;
  layers: Layer[];
  /** The first of them that can be seen is brought into view. */
  focus: Place[];
  isPlain?: boolean;
  onPick?: (place: Place) => void;
}

/** Sites are laid out for about this width. A narrower pane shrinks the page, as far as it stays legible. */
const DESKTOP_PX = 1040;
const LEAST_SCALE = 0.68;
const PHONE_PX = 480;

/** A watched page. Give it its `src` as its key. */
export function PageFrame({ src, title, layers, focus, isPlain = false, onPick }: PageFrameProps) {
  const [pane, frame] = [useRef<HTMLDivElement>(null), useRef<HTMLIFrameElement>(null)];
  const latestPick = useRef(onPick);
  latestPick.current = onPick;
  const [page, setPage] = useState<FramePage>();
  const [isLoaded, setLoaded] = useState(false);
  const [fit, setFit] = useState(1);
  const scale = isPlain || (page && !hasLayout(page.document)) ? Math.max(fit, 0.9) : fit;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const width = entry?.contentRect.width ?? 0;
      setFit(width < PHONE_PX ? 0.85 : Math.min(1, Math.max(LEAST_SCALE, width / DESKTOP_PX)));
    });
    observer.observe(pane.current as Element);
    return () => observer.disconnect();
  }, []);
  // The frame's own `load` waits for every background picture.
  useEffect(() => {
    const timer = setInterval(() => {
      const document = frame.current?.contentDocument;
      if (!document?.URL.endsWith(src) || document.readyState === "loading") return;
      clearInterval(timer);
      const ready = new FramePage(document);
      dress(document);
      listen(ready, onPick && ((place) => latestPick.current?.(place)));
      setPage(ready);
    }, 30);
    return () => clearInterval(timer);
  }, []);
  useLayoutEffect(() => page && paint(page, layers), [page, layers]);
  useEffect(() => page && switchSheets(page.document, !isPlain), [page, isPlain, isLoaded]);
  useEffect(() => page && putOverlaysAway(page.document), [page, isLoaded]);
  useEffect(() => page && keepInView(page, focus), [page, focus, isPlain]);
  const size = `${100 / scale}%`;
  return (
    <div class="page-pane" ref={pane} data-ready={page && ""}>
      <iframe
        ref={frame}
        src={src}
        title={title}
        // Safari passes no click out of a frame that may run no scripts, so values are typed there.
        sandbox="allow-same-origin"
        referrerpolicy="no-referrer"
        style={{ width: size, height: size, scale: `${scale}` }}
        onLoad={() => setLoaded(true)}
      />
      {!page && <Loading label="Loading the page" />}
    </div>
  );
}
