import type { Asked } from "./exchange.ts";

/** Words, in labels and in markup, of controls that do more than show rows. */
export const ACTION = new RegExp(
  [
    "(?<![a-z])(cart|basket|bag|buy|purchase|check.?out|order|pay|bid|book|reserve|subscribe|submit|send|apply)(?![a-z])",
    "add.?to|delete|remove|(log|sign).?(out|in|up)",
    "warenkorb|kaufen|bestell|panier|acheter|commander|carrito|cesta|compra|carrello|acquista|carrinho",
    "winkelwagen|kopen|koszyk|kup teraz|košík|koupit|kosár|kurv|korg|köp|kjøp|osta |sepet|satın|keranjang|giỏ",
    "корзин|купи|заказ|кошик|καλάθι|αγορά|سلة|شراء|לסל|ตะกร้า|カート|購入|购物|購物|购买|購買|장바구니|구매",
  ].join("|"),
  "i",
);

const PAGING = /page|paging|offset|cursor|after|limit|more|skip|start|next/i;
const CHANGING_PATH = /(?<![a-z])(cart|basket|checkout|buy|purchase)(?![a-z])/i;
const CHANGING_BODY = /add.?to.?(cart|basket)|\bmutation\b/i;

/** Whether a request that follows a press on a button looks as if it only asks for rows. */
export function onlyReads({ method, url, body }: Asked): boolean {
  const sent = `${url.search} ${body?.toString("utf8") ?? ""}`;
  if (CHANGING_PATH.test(url.pathname) || CHANGING_BODY.test(sent)) return false;
  return ["GET", "HEAD", "OPTIONS"].includes(method) || (method === "POST" && PAGING.test(url.pathname + sent));
}
