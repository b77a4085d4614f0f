// The keys that are not carried, from its models of a watch, a tag and the application.

import type { KnownKeys } from "../carry/fields.ts";
import { INSTEAD_OF } from "../carry/instead.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

const OWN_WORDING = "Messages have wrapwatch's own wording.";

const usual = {
  notification_title: /^""$|^"ChangeDetection\.io Notification - \{+ ?watch_url ?\}+"$/,
  notification_body: /^""$|^"\{+ ?watch_url ?\}+ had a change\.(?:\\[rn]|-|\{+ ?diff ?\}+)*"$/,
  filter_failure_notification_send: /true/,
  filter_failure_notification_threshold_attempts: /^6$/,
  time_schedule_limit: /^(?!\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*"enabled":true)/,
  ...{ method: /"GET"|""/i, timeout: /^45$/, follow_price_changes: /./, in_stock_only: /./ },
  ...{ filter_text_added: /true/, filter_text_removed: /true/, filter_text_replaced: /true/ },
  ...{ fetch_backend: /"system"|""/, processor: /./, time_between_check_use_default: /./ },
};

const without = {
  ...{ notification_title: OWN_WORDING, notification_body: OWN_WORDING },
  ...{ webdriver_delay: INSTEAD_OF.waiting, timeout: INSTEAD_OF.timeout },
  notification_screenshot: "Messages have no pictures.",
  filter_failure_notification_send: "A selector that stops matching is always told of.",
  time_schedule_limit: "Checks run at all hours. A cron schedule can limit them.",
  conditions: "Changes are told whether or not they hold.",
  webdriver_js_execute_code: "The script is not run, so the page is read as it is without it.",
  ignore_status_codes: "A page that comes with an error status is not read.",
  render_anchor_tag_content: "Where links lead is not watched.",
  sort_text_alphabetically: INSTEAD_OF.sorting,
  empty_pages_are_a_change: "An empty page is taken for an outage.",
  extra_browsers: "Pages are rendered in an installed Chromium.",
};

/** A tag has all the keys of a watch. */
export const WATCH_KEYS: KnownKeys = {
  meaningless: words(`uuid date_created date_modified last_checked last_changed last_viewed viewed last_error
    last_check_status last_notification_error notification_alert_count check_count fetch_time history history_n
    newest_history_key previous_md5 previous_md5_before_filters last_filter_config_hash consecutive_filter_failures
    browser_steps_last_error_step content-type content_type remote_server_reply has_ldjson_price_data restock in_stock
    page_title use_page_title_in_list extract_title_as_title notification_format conditions_match_logic
    trim_text_whitespace strip_ignored_lines tag_colour overrides_watch restock_settings processor_config_restock_diff`),
  usual,
  without,
};

/** The last of these, and of the next, are carried by each watch that they apply to. */
export const APPLICATION_KEYS: KnownKeys = {
  meaningless: words(`password api_access_token api_access_token_enabled base_url active_base_url pager_size ui
    schema_version shared_diff_access rss_access_token rss_content_format rss_template_type rss_template_override
    rss_diff_length rss_hide_muted_watches notification_format ignore_whitespace strip_ignored_lines ssim_threshold
    extract_title_as_title timezone scheduler_timezone_default
    fetch_backend global_ignore_text global_subtractive_selectors all_paused all_muted`),
  usual,
  without,
};

export const REQUEST_KEYS: KnownKeys = {
  meaningless: words("workers extra_proxies proxy default_ua time_between_check minutes_between_check"),
  usual,
  without,
};
