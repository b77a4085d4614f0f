// What pages say around their text. Unlike a shop's words these are found with their places, so that they can be masked.

import { UNSPACED } from "./scripts.ts";

/** Phrases between commas, as in a language's table: `*` is any ending and `#` a number. Accents count here. */
const PHRASES = {
  /** Leads to the time or the date of this very moment. */
  clock:
    "current time,current date,current local time,current date and time,server time,time now,the time is now,the time is,local time,it is now,today is," +
    "page generated,page rendered,page loaded,page served,generated at,generated in,rendered in,load time,execution time," +
    "aktuelle uhrzeit,aktuelle zeit,serverzeit,heute ist,seite generiert,seite erstellt in,heure actuelle,nous sommes le,page générée," +
    "hora actual,hoy es,página generada,hora atual,hoje é,ora attuale,oggi è,huidige tijd,vandaag is het,aktualny czas,dziś jest," +
    "текущее время,время сервера,страница сгенерирована,現在時刻,現在の時刻,当前时间,현재 시간,현재 시각",
  /** Leads to when the page was served, if the time of day follows. */
  refreshed:
    "refreshed,last refresh,last checked,checked at,generated,rendered,retrieved,abgerufen,zuletzt geprüft," +
    "generiert,seite erstellt,généré le,générée le,generado el,generada el,generato il,gerado em,gegenereerd op",
  /** Leads to when the text was changed. The day is content; the time of day may be a clock. */
  updated:
    "updated,last update,last modified,last revised,as of,aktualisiert,letzte aktualisierung," +
    "mis à jour,mise à jour,actualizado,última actualización,atualizado,aggiornato,ultimo aggiornamento,bijgewerkt,uppdaterad," +
    "opdateret,oppdatert,päivitetty,zaktualizowano,aktualizováno,обновлено,оновлено,güncellendi,更新,업데이트",
  /** Leads to the time that is left, which is a clock if it runs in minutes or seconds. */
  countdown:
    "closes in,ends in,opens in,starts in,expires in,time left,time remaining,endet in,termine dans,termina en",
  posted: "posted,published,edited,released,veröffentlicht,publié,publicado,pubblicato,geplaatst,опубликовано",
  /** Ages that `Intl.RelativeTimeFormat` does not write. */
  recently:
    "just now,moments ago,a moment ago,seconds ago,a few seconds ago,a few minutes ago,less than a minute ago,a minute ago,an hour ago," +
    "about a minute ago,about an hour ago,about # hours ago,# mins ago,# secs ago,# hrs ago,gerade eben,vor einer minute,vor einer stunde," +
    "à l'instant,il y a une minute,il y a une heure,hace un momento,hace un minuto,hace una hora,agora mesmo,poco fa,zojuist,przed chwilą," +
    "только что,たった今,刚刚,방금 전",
  earlier:
    "a day ago,a week ago,a month ago,a year ago,about # months ago,about # years ago,vor einem tag,il y a un jour,hace un día",
  /** Counts readers wherever it stands in a short line. */
  viewed:
    "viewed # times,read by # people,read # times,accessed # times,visited # times,visitor number #,visitor no #,# people are viewing,# people viewing," +
    "# people are reading,# visitors online,# users online,has # views,# mal gelesen,# mal aufgerufen,vu # fois,lu # fois,visto # veces," +
    "# keer bekeken,阅读 #,阅读量 #,浏览 #,浏览量 #,浏览次数 #,瀏覽次數 #,閲覧数 #,# 回視聴,조회 #,조회수 #",
  /** Counts them outside a sentence. In one, it may be what a plan allows. */
  views:
    "# view,# views,# page views,# pageviews,views #,page views #,# reads,hits #,visitors #,# aufrufe,aufrufe #,# vues,# visualizaciones," +
    "# visualizações,# visualizzazioni,# visningar,# wyświetle*,# просмотр*,просмотров #",
  /** Opens or heads links to other reading. */
  teaser:
    "read also,also read,read next,read more,related,most read,most popular,most viewed,trending,popular posts,popular articles,more stories," +
    "more on,more from,more news,more articles,recent posts,recent articles,latest posts,latest stories,read this next,up next," +
    "top stories,don't miss,you may also like,you might also like,you may like,you might like,recommended for you,sponsored,advertisement," +
    "lesen sie auch,auch interessant,mehr zum thema,meistgelesen,lire aussi,à lire aussi,les plus lus,lea también,lee también," +
    "te puede interesar,lo más leído,leia também,leggi anche,lees ook,läs också,czytaj także,читайте также,関連記事,相关阅读,관련 기사",
  /** Heads a box that is filled anew at each visit. */
  rotating: "did you know,quote of the day,tip of the day,fact of the day,thought for the day,random fact,random quote",
  consent: "cookie*,consent,ciastecz*,çerez*,eväste*,kakor,куки,クッキー,쿠키",
  /** The site turns this reader away. */
  refusal:
    "captcha*,a bot,a robot,bots,human visitor,are human,a human,automated access,automated request*,automated traffic,automation tools," +
    "unusual traffic,unusual activity,suspicious activity,access denied,access to this page,access is denied,request blocked,request was blocked," +
    "been blocked,request was rejected,url was rejected,security check,security service,your browser,your ip,ip address,reference id,incident id," +
    "ray id,support id,in the queue,now in line,place in line,waiting room,in your country,in your region,enable cookies,ad blocker,zugriff verweigert," +
    "ihr browser,ihren browser,roboter,accès refusé,votre navigateur,un robot,acceso denegado,tu navegador,su navegador,acesso negado," +
    "accesso negato,toegang geweigerd,доступ ограничен,доступ запрещ*,не робот,アクセスが拒否,アクセスが集中,访问被拒绝,安全验证,验证码,접근이 차단",
  /** Heads a page on which an outage is the news. */
  status:
    "status,incidents,outages,disruptions,störungen,état des services,estado del servicio,статус,障害情報,稼働状況",
  /** It asks for an account before it shows the rest. */
  paywall:
    "subscribe to continue,subscribe to read,sign in to continue,sign in to read,sign in to view,log in to continue,log in to read," +
    "log in to view,register to continue,subscribers only,session has expired,session expired,um weiterzulesen,réservé aux abonnés," +
    "para seguir leyendo,para continuar lendo,有料会員",
  /** The site cannot serve the page for now. */
  outage:
    "maintenance,temporarily unavailable,temporarily down,temporarily offline,currently unavailable,be right back,be back soon," +
    "be back shortly,check back shortly,technical difficulties,technical problem*,wartung*,vorübergehend nicht," +
    "temporairement indisponible,mantenimiento,manutenção,manutenzione,onderhoud,underhåll,vedligehold*,vedlikehold,huoltokatko," +
    "przerwa techniczna,prace serwisowe,údržb*,karbantartás,bakım çalışması,технические работы,техническое обслуживание," +
    "временно недоступен,технічні роботи,メンテナンス,维护,維護,점검,صيانة",
  /** Nobody meant to say this. */
  error:
    "service unavailable,try again,went wrong,error occurred,error has occurred,unexpected error,server error,fatal error," +
    "database error,application error,error establishing,error code,error #,bad gateway,gateway timeout,gateway time out," +
    "upstream connect,no healthy upstream,too many requests,rate limit*,could not be loaded,failed to load,unable to load,# forbidden," +
    "fehler aufgetreten,später erneut,später noch einmal,erreur est survenue,réessayer,se ha producido un error,inténtelo," +
    "ocorreu um erro,tente novamente,verificato un errore,riprova*,ging iets mis,wystąpił błąd,произошла ошибка,エラーが発生",
};

/** As in `1,204`, `1 204` and `1.2K`. */
const COUNT = "\\d{1,12}(?:[.,]\\d{1,3}| \\d{3}){0,4}(?:[km]\\b)?\\+?";
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;

const sourceOf = (phrase: string): string =>
  phrase
    .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replaceAll("*", "\\p{L}*")
    .replace(/\s+/g, "[\\s:：.-]{0,3}")
    .replaceAll("#", COUNT);

/** Finds any of some phrases as whole words, the longest first. */
export function patternOf(phrases: string[]): RegExp {
  const sources = [...new Set(phrases)].sort((a, b) => b.length - a.length).map(sourceOf);
  const border = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  return new RegExp(`${border}(?:${sources.join("|")})${border}`, "giu");
}

export type ProseMeaning = keyof typeof PHRASES;

const patterns = new Map<ProseMeaning, RegExp>();

/** It is global, so use it with `search`, `match` or `replace`. */
export function wordsFor(meaning: ProseMeaning): RegExp {
  if (!patterns.has(meaning)) patterns.set(meaning, patternOf(PHRASES[meaning].split(",")));
  return patterns.get(meaning) as RegExp;
}

export const mentions = (text: string, meaning: ProseMeaning): boolean => text.search(wordsFor(meaning)) >= 0;
