const anyOf = (...lists: string[]): string => `(?:${lists.join("|")})`;

const PAGE = anyOf(
  "page|seite|p[aá]gina|strona|stran[ak]?|str[aá]nka|sida|side|sivu|oldal|sayfa|halaman|trang|puslapis|lapa",
  "страниц[аыуе]|стр|сторінка|σελίδα|صفح[ةه]|الصفحة|עמוד|पृष्ठ|หน้า|ページ|页|頁|페이지",
);
const NEXT = anyOf(
  "next|forward|older|weiter|vor|vorwärts|nächste[rs]?|ältere|suivante?s?|siguientes?|próxim[ao]s?|seguinte|avançar",
  "successiv[aoi]|avanti|prossim[ao]|volgende|nästa|neste|næste|seuraava|następn[aey]|dalej|další|ďalšia|következő",
  "următoare?a?|înainte|sonraki|ileri|berikutnya|selanjutnya|tiếp|sau|следующ[аи][яе]|след|далее|дальше|впер[её]д",
  "наступна|далі|следваща|επόμεν[ηο]|التالي[ةه]?|بعدی?|הבא|अगला|ถัดไป|次へ?|次の|下一?|后一?|다음",
);
const MORE = anyOf(
  "more|mehr|weitere|plus|más|mais|altri|meer|fler|flere|lisää|więcej|více|daha|fazla|ещ[её]|больше|ще",
  "المزيد|もっと見る|更多|加载更多|더보기",
);
/** Words that leave the meaning of "next" or "more" as it is, unlike "article" or "month". */
const FILLER = anyOf(
  "go|to|the|show|load|view|see|results|items|posts|entries|products|stories|jobs|zur|laden|anzeigen|ergebnisse",
  "beiträge|aller|à|la|voir|afficher|de|résultats|ir|a|ver|cargar|mostrar|resultados|показать|загрузить|на|件",
);

const labelOf = (word: string): RegExp =>
  new RegExp(`^(?:(?:${FILLER}|${PAGE}) ?){0,4}${word}(?: ?(?:${FILLER}|${PAGE})){0,4}$`, "u");

/** These two take a label's letters in lower case, with single spaces between its words. */
export const NEXT_LABEL: RegExp = labelOf(NEXT);
export const MORE_LABEL: RegExp = labelOf(MORE);
export const PAGE_WORD: RegExp = new RegExp(`第|${PAGE}`, "giu");

export const FORWARD_ARROW = /^(?:-{0,2}>{1,2}|[›»→⟩〉》❯▶►▸➔➜➡⇒⟶＞≫]{1,2}\ufe0f?)$/u;
export const FORWARD_MARK = /next|forward|load.?more|(?:arrow|chevron|angle|caret)[-_]*right/i;
export const PAGER_MARK = /pagin|pager|paging|page[-_]?(?:nav|num|link|list|item)|(?:^|[\s_-])pages(?:$|[\s_-])/i;
export const OTHER_WIDGET_MARK = /carousel|slider|swiper|gallery|lightbox|calendar|datepicker/i;
/** A class with a colon is a style for a state, such as `disabled:opacity-50`, and not the state. */
export const DISABLED_MARK = /(?:^|\s)(?:[\w-]*[-_])?disabled?(?:\s|$)/i;
export const CURRENT_MARK =
  /(?:^|\s)(?:[\w-]*[-_]|is)?(?<!(?:in|non|not|un)[-_])(?:current|curr?|active?|selected)(?:[-_]?page)?(?:\s|$)/i;

/** The names of counters are matched in lower case, with `_` between their words. */
export const PAGE_NAME: RegExp = new RegExp(
  `(?:^|_)(?:(?:cur|current|c)?(?:${PAGE}|pg|pag)(?:_?(?:d|n|no|nr|num|number|index|idx))?)(?:_\\d+)?$|^p[n]?$`,
  "u",
);
/** The source of a pattern for what stands before a page's number in a link as it is written, escapes included. */
export const PAGE_PREFIX: string = `(?:(?:${PAGE}|pg|pag|%[89ab][\\da-f](?==))[\\w%\\]]{0,12}|(?<![a-z\\d])pn?)[-_=/:,]?`;
export const OFFSET_NAME = /(?:offset|start|skip)(?:_?(?:index|row|at|item|items|rank))?$/;
export const CURSOR_NAME = /cursor|token|continu|(?:^|_)(?:after|before|next|from|until|marker|max_id|last_id|older)/;
/** What a run of numbered links or an arrow may count, other than pages. */
export const NOT_PAGING_NAME =
  /per_?page|(?:price|date|year|time)_start|(?:^|_)(?:(?:page)?size|limit|count|rows|sort|order|view|cols|columns|(?:p|product|item|cat)?id|sku|product|item|article|category|year|month|week|day|date|price|rating|stars?|(?:bed|bath)?rooms?|beds?|baths?|step|tab|slide|photo|image|season|episode|chapter)s?$/;
export const SIDE_LIST_NAME = /review|comment|^cpage$/;
