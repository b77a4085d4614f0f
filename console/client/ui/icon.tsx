const PATHS = {
  alert: "M12 9v4m0 3.5v.01M10.3 4.5 2.9 17.5a2 2 0 0 0 1.7 3h14.8a2 2 0 0 0 1.7-3l-7.4-13a2 2 0 0 0-3.4 0Z",
  back: "m14 6-6 6 6 6",
  bell: "M6 16v-5a6 6 0 0 1 12 0v5l2 2H4Zm4 5h4",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  compare: "M5 20v-7m7 7V4m7 16V9",
  down: "M12 5v14m-6-6 6 6 6-6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  external: "M14 5h5v5m0-5-8 8m7 1v5H5V6h5",
  info: "M12 11v5m0-8v.01M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.01m-.01 6h.01m-.01 6h.01",
  lock: "M8 11V8a4 4 0 0 1 8 0v3M5 11h14v9H5Z",
  fix: "m4 20 1-5L16 4l4 4L9 19Zm9-13 4 4",
  minus: "M5 12h14",
  next: "m10 6 6 6-6 6",
  pause: "M9 5v14m6-14v14",
  play: "M7 5v14l12-7Z",
  plus: "M12 5v14M5 12h14",
  pointer: "m5 4 5.5 16 2.5-7 7-2.5Z",
  pulse: "M3 12h4l3-7 4 14 3-7h4",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  search: "m20 20-4-4M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5m-6 5v5",
  steps: "M4 7h6v5h4v5h6",
  undo: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5",
  up: "M12 19V5m-6 6 6-6 6 6",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
