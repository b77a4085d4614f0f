import { isMembers, type Members } from "../../json.ts";
import { Draft, Uncarried } from "../carry/draft.ts";
import { Fields, type KnownKeys, under } from "../carry/fields.ts";
import { carryChannels, carryRendering, carryTags, type Import } from "../carry/import.ts";
import { INSTEAD_OF } from "../carry/instead.ts";
import { carryAddress, carryBody, carryHeaders, carryProxy } from "../carry/request.ts";
import { carryDiffFilters, carryFilters } from "./filters.ts";
import { channelsOfReporters } from "./reporters.ts";

const AT_THE_THIRD = "A page that fails is told of once, at the third check running.";

const JOB_KEYS: KnownKeys = {
  meaningless: ["kind"],
  without: {
    ...{ max_tries: AT_THE_THIRD, ignore_connection_errors: AT_THE_THIRD, ignore_http_error_codes: AT_THE_THIRD },
    ...{ ignore_timeout_errors: AT_THE_THIRD, ignore_too_many_redirects: AT_THE_THIRD },
    ...{ wait_until: INSTEAD_OF.waiting, wait_for: INSTEAD_OF.waiting },
    ssl_no_verify: "Certificates are always checked, so a site with a bad one cannot be read.",
    timeout: INSTEAD_OF.timeout,
    encoding: "The page's own encoding is used.",
    ignore_cached: "A site that says that a page has not changed is believed for up to a day.",
    user_visible_url: "Alerts link to the address that is watched.",
    diff_tool: "Alerts show the words that changed.",
    compared_versions: "A page is compared with its last version only.",
    treat_new_as_changed: "A watch's first check is never an alert.",
  },
};

/** The usual `display` has nothing but new jobs, errors and empty diffs. */
const DISPLAY_KEYS: KnownKeys = { meaningless: ["new", "empty-diff"], usual: { error: /true|yes|on/i } };

export function draftsOfUrlwatch(jobs: unknown[], settings: Members | undefined, shared: Import): Draft[] {
  const config = new Fields(settings);
  const defaults = config.within("job_defaults");
  const channels = channelsOfReporters(config.mapping("report"), shared);
  if (!settings) shared.note("urlwatch.yaml", "It was not given, so its reporters and job_defaults are not carried.");
  config.within("display").noteRest(under(shared.note, "display"), DISPLAY_KEYS);
  config.noteRest(shared.note);
  return jobs.map((job) =>
    new Draft(shared.secrets).fill((draft) => {
      if (!isMembers(job)) throw new Uncarried("url", "This is no job.");
      carryJob(draft, withDefaults(job, defaults));
      carryChannels(draft, "report", channels);
    }),
  );
}

/** A default gives way to the job's own value whole, and one for all jobs to one for its kind. */
function withDefaults(job: Members, defaults: Fields): Fields {
  const kind = "navigate" in job ? "browser" : "url";
  const layers = [defaults.mapping("all"), defaults.mapping(kind), job];
  return new Fields(Object.fromEntries(layers.flatMap(Object.entries).filter(([, value]) => value !== null)));
}

function carryJob(draft: Draft, job: Fields): void {
  draft.title = job.text("name");
  if (job.has("command")) throw new Uncarried("command", "No commands are run.");
  const key = job.has("navigate") ? "navigate" : "url";
  carryAddress(draft, key, job.text(key));
  draft.paused = !job.flag("enabled", true);
  carryTags(draft, job.texts("tags"));
  carryHeaders(draft, "headers", headersOf(job));
  if (key === "navigate") carryRendering(draft);
  else carryBody(draft, "data", job.text("method") || (job.has("data") ? "POST" : "GET"), bodyOf(job));
  const [proxy, other] = draft.url.startsWith("https") ? ["https_proxy", "http_proxy"] : ["http_proxy", "https_proxy"];
  carryProxy(draft, proxy, job.text(proxy));
  carryFilters(draft, job.value("filter"));
  carryDiffFilters(draft, job.value("diff_filter"));
  job.noteRest(draft.note, { ...JOB_KEYS, meaningless: [...JOB_KEYS.meaningless, other] });
}

function headersOf(job: Fields): [string, string][] {
  const cookies = job.pairs("cookies").map((cookie) => cookie.join("="));
  return [["Cookie", cookies.join("; ")], ["User-Agent", job.text("useragent")], ...job.pairs("headers")];
}

/** A mapping is sent as a form, in which a list repeats its name. */
function bodyOf(job: Fields): string {
  const data = job.value("data") ?? "";
  if (typeof data === "string") return data;
  const pairs = Object.entries(data).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one]));
  if (!isMembers(data) || pairs.some(([, value]) => typeof value !== "string"))
    throw new Uncarried("data", "It is neither a text nor a form.");
  return new URLSearchParams(pairs as [string, string][]).toString();
}
