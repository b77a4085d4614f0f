import { ORIGIN, testWorld } from "./world.ts";

const STREETS = ["Mill Lane", "Quay Road", "Abbey Walk", "Kiln Close", "Orchard Row", "Ferry Street", "Tanner Yard"];
const HEATING = ["Gas boiler", "Heat pump", "District heating"];

export const flat = (id: number) => ({
  id,
  title: `Flat ${id} in ${STREETS[id % STREETS.length]}`,
  rent: 700 + 35 * id,
  area: 40 + 3 * id,
  heating: HEATING[id % HEATING.length],
});

const framed = (title, body) =>
  `<html lang="en"><head><title>${title}</title></head><body><nav><a href="/">Home</a> <a href="/about">About</a> <a href="/help">Help</a></nav><main>${body}</main><footer>Lettings since 1990</footer></body></html>`;

export const listOf = (flats, linkOf = ({ id }) => `/flat/${id}`) =>
  framed(
    "Flats to let",
    `<h1>Flats to let</h1><ul class="results">${flats
      .map(
        (one) =>
          `<li class="advert"><a class="agent" href="/agent/${one.id % 2}">Agent</a><h2><a href="${linkOf(one)}">${one.title}</a></h2><span class="rent">€${one.rent}</span><a href="/wishlist/${one.id}">Save</a></li>`,
      )
      .join("")}</ul>`,
  );

export const pageOfFlat = ({ title, area, heating, rent }) =>
  framed(
    title,
    `<h1>${title}</h1><p class="rent">€${rent}</p><dl class="facts"><dt>Area</dt><dd class="area">${area} m²</dd><dt>Heating</dt><dd class="heating">${heating}</dd></dl>`,
  );

export const redesignedFlat = ({ title, area, heating, rent }) =>
  framed(
    title,
    `<section class="x1"><header><h1>${title}</h1><b>€${rent}</b></header><table class="x2"><tr><th>Warmed by</th><td>${heating}</td></tr><tr><th>Living space</th><td>${area} m²</td></tr></table></section>`,
  );

export const noResults = (more = "") =>
  framed("Flats to let", `<h1>Flats to let</h1><p class="none">No results found.</p>${more}`);

export const FLAT_EXAMPLES = [flat(1), flat(2)].map(({ title, rent }) => ({ title, rent: `€${rent}` }));
export const HOOK = "webhook:https://hooks.example/flats";

/** A list of flats, each with a page of its own. */
export function flatsWorld(count = 5, backend?) {
  const t = testWorld(backend);
  const site = { flats: Array.from({ length: count }, (_, at) => flat(at + 1)), render: pageOfFlat };
  function publish(overrides = {}) {
    for (const one of site.flats) t.pages[`/flat/${one.id}`] = site.render(one);
    Object.assign(t.pages, { "/": listOf(site.flats) }, overrides);
    t.requests.length = 0;
  }
  publish();
  return {
    ...t,
    site,
    publish,
    /** The paths that were asked for since the site was last published, but for the list's. */
    visited: () => t.requests.map((url) => url.replace(ORIGIN, "")).filter((path) => path !== "/"),
    follow: (settings = {}) =>
      t.add(FLAT_EXAMPLES, {
        follow: true,
        followExamples: ["area=46 m²;heating=District heating"],
        notify: [HOOK],
        ...settings,
      }),
  };
}
