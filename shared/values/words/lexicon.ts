// The one lexicon: how shops speak of stock and of amounts, in their text and in the names of their classes.

const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]";

/** Matches any of the comma-separated phrases as whole words. A `*` stands for a word's ending. */
function phrases(...lists: string[]): RegExp {
  const any = lists
    .join(",")
    .replace(/,(?!\d+\})/g, "|")
    .replaceAll("*", "\\p{L}{0,9}")
    .replaceAll("'", "['’]");
  return new RegExp(`(?<!${LETTER})(?:${any})(?!${LETTER})`, "iu");
}

export const BUY = phrases(
  "add to (?:\\w+ ){0,2}(?:cart|basket|bag|trolley|order),buy,purchase,order now,pre-?order,place bid,bid now",
  "in den (?:warenkorb|einkaufswagen),zum warenkorb hinzu*,kaufen,bestellen,ajouter au panier,acheter,commander",
  "(?:añadir|agregar) (?:al|a la) (?:carr*|cesta|bolsa),comprar,aggiungi al carrello,acquista,compra*",
  "adicionar (?:ao|à) (?:carrinho|cesto|sacola),in (?:mijn )?winkel*,toevoegen aan winkel*,kopen,do koszyka,kup,kupi*",
  "do košíku,do košíka,koupit,kúpiť,kosárba,adaugă în coș,u košaricu,v košarico,sepete ekle,satın al,köp,kjøp,køb",
  "lägg i *,læg i kurv,legg i *,(?:lisää )?ostoskoriin,osta,ostukorvi,į krepšelį,pievienot grozam,в корзину,купи*",
  "до кошика,добави в *,στο καλάθι,הוס[ףפ]ה? לסל,أضف إلى السلة,カートに入れる,カートに追加,加入购物车,加入購物車",
  "立即购买,馬上購買,直接購買,立即購買,장바구니 담기,구매하기,thêm vào giỏ,beli",
);

export const SOLD_OUT = phrases(
  "out of stock,sold ?out,(?:currently|temporarily|item is|product is) (?:unavailable|not available),^unavailable",
  "no longer (?:available|for sale),not in stock,^not available$,ausverkauft,vergriffen",
  "nicht (?:mehr )?(?:verfügbar|lieferbar|auf lager|vorrätig),rupture de stock,épuisée?,indisponible,plus disponible",
  "agotad[oa],sin (?:stock|existencias),no (?:está )?disponible,esaurit[oa],non (?:è )?(?:più )?disponibile",
  "esgotad[oa],indisponível,(?:fora de|sem) e?sto(?:que|ck),uitverkocht,niet (?:meer )?(?:op voorraad|leverbaar)",
  "niedostępn*,wyprzedan*,brak w magazynie,vyprodáno,vypredané,není skladem,nedostupn*,elfogyott,nincs (?:raktáron|készleten)",
  "stoc epuizat,rasprodano,tükendi,stokta yok,slutsåld,slut i lager,udsolgt,utsolgt,ikke på lager,loppuunmyyty,läbi müüdud,pole (?:hetkel )?saadaval,išparduota",
  "нет в наличии,распродан*,немає в наявності,изчерпан*,εξαντλήθηκε,μη διαθέσιμο,אזל,غير متوفر",
  "no longer in stock,plus en stock,pas en stock,hors stock,en rupture,fuera de stock,ausgelistet,niet (?:meer )?beschikbaar",
  "tillfälligt slut,slut på lager,(?:ej|inte) i lager,tomt på lager,ei varastossa,ei saatavilla,brak (?:na stanie|towaru)",
  "není na skladě,nie je (?:skladom|na sklade),indisponibil,nema na zalihi,ni na zalogi,не в наличии,нет на складе,品切れ",
  "在庫切れ,売り切れ,在庫なし,完売,缺货,缺貨,售罄,售完,无货,품절,hết hàng,stok habis",
);

export const IN_STOCK = phrases(
  "in stock,^available(?: now)?$,auf lager,vorrätig,sofort (?:lieferbar|verfügbar),^(?:lieferbar|verfügbar),en stock",
  "^disponib(?:le|ile)$,disponibilità immediata,em e?sto(?:que|ck),^disponível$,op voorraad,^dostępny,w magazynie,skladem",
  "na sklade,raktáron,în stoc,stokta,i lager,på lager,varastossa,в наличии,в наявності,在庫あり,有货,有貨,현재 재고",
);

/** In a line that has a word for in stock, these turn it round. */
export const DENIAL = phrases(
  "not,no longer,none,soon,^0,nicht,bald,pas,bientôt,non,no hay,no está,não,niet,ej,inte,ikke,ei,nie,není,не,нет",
);

/** What a page offers in place of its buy button. */
export const WAITING_LIST = phrases(
  "(?:notify|e-?mail|text|alert|tell) me when (?:\\S+ ){0,3}(?:available|in stock|back),^back in stock soon",
);

export const DISCONTINUED = phrases("^discontinued,(?:is|been|was) discontinued");

export const PRE_ORDER = phrases("pre-?order,vorbestell*,précommande*,preventa,preordin*,pré-venda,предзаказ,予約受付");

export const BACK_ORDER = phrases("back-?order(?:ed)?,nachbestell*,lieferrückstand,sur commande");

/** A line that speaks of stock without stating it. */
export const CONDITIONAL = phrases(
  "if,when,once,until,while,back in,notify,hide,include,exclude,wenn,falls,sobald,solange,si,lorsque,cuando,se,quando,если",
  "stores?,pick ?up,collect*,delivery,shipping,filiale*,markt,magasin,tienda,loja,negozio,image,video,size,colou?r",
);

/** Before an amount: it is what the thing cost before, or what its maker suggests. */
export const FORMER = phrases(
  "was,rrp,msrp,srp,list,old,original*,retail,previous*,compare,before,uvp,statt,vorher,bisher,ehemalig*",
  "unverb*,avant,ancien,conseillé,antes,anterior,pvpr,recomendado,prima,precedente,listino,consigliato,adviesprijs",
  "było,původní,pôvodná,было,старая,原价,原價,定価,参考価格,정가",
);

/** The price, unless a lower one stands beside it. */
export const REGULAR = phrases("regular*,reg,normal*,regulär*,habituel");

/** Where an auction began. It is the price only until someone bids. */
export const OPENING = phrases("start(?:ing)? (?:price|bid),opening bid,startpreis,startgebot,mise à prix,base d'asta");

export const CURRENT = phrases(
  "now,sale,our price,your price,special,deal,today,current,jetzt,nur,maintenant,ahora,ora,agora,nu,特价,特價,售價",
);

export const PRICE = phrases(
  "price,preis,prix,precio,prezzo,preço,prijs,pris,hinta?,hind,cena,cijena,ár,preț,fiyat*,цена,ціна,τιμή,מחיר,価格,价格,價格,가격",
);

const SAVING =
  "save,savings?,sparen,ersparnis,économi*,remise,ahorr*,descuento,risparmi*,sconto,poupa*,desconto,korting,bespaar,экономия";
const NOT_THE_PRICE =
  "shipping,delivery,postage,deposit,cashback,coupons?,vouchers?,discount,off,versand*,versandkosten*,(?:gratis)?lieferung,pfand,rabatt,gutschein,livraison," +
  "envío,spedizione,frete,portes,verzend*,dostaw*,доставк*,скидк*,бонус*,кешб*,doprav*,szállítás*,kargo,frakt,fragt,toimitus*,dostav*,משלוח,شحن,배송비,送料,运费,運費";

/** Before an amount: it is a saving, a fee, a threshold or a total. */
export const ASIDE_BEFORE = phrases(
  NOT_THE_PRICE,
  SAVING,
  "over,above,under,up to,spend,orders?,subtotal,fee,warranty,protection,estimate,approx*,worth,credit",
  "monthly,instal?ments?,payments? of,financ*,über,grundpreis,monat*,dès,dont,environ,mensualit*",
  "cuotas?,ordini,almeno,at least,consegna,superior*,rate,ušetř*,ušetr*",
  "splátk*,выгода,кредит,рассрочк*,\\d ?[x×](?: de)?",
);

/** After an amount: it is a saving, a fee, an instalment or a price per measure. */
export const ASIDE_AFTER = new RegExp(
  `^[\\s)*]{0,3}(?:(?:/|per |a |an |pro |par |al |por |в |x ?\\d+ ) ?(?:\\d+ ?)?${
    phrases("mo,mth,month*,wk,week,monat,mois,mes*,mês,мес*,kg,g,l,ml,oz,fl,lb,m,lit*,count,ounce,100*").source
  }|(?:de |di |for |in )?${phrases(NOT_THE_PRICE, "monthly,mtl,sparen,gespart,réduction,sconto,descuento,desconto,korting").source})`,
  "iu",
);

export const BULK = phrases("\\d+ or more,\\d+\\+ (?:for|at),ab \\d+ st(?:ück|k)");

/** Before an amount: it is likely the price of a bundle, or of a used piece. */
export const ANOTHER_DEAL = phrases(
  "total,totale,totaal*,gesamt*,итого,used,refurbished,gebraucht,d'occasion,usato,usado",
);

export const BEFORE_TAX = phrases(
  "ex(?:cl?)?\\.? ?(?:vat|tax|gst|btw),exkl,zzgl\\.? (?:\\d+ ?% )?(?:mwst|ust),netto,ht,sin iva,iva escl*,bez dph",
);

/** In a heading: what was asked for is not there. */
export const NOT_FOUND = phrases(
  "^(?:error )?404(?:\\W*$|\\W+(?:error|page)),not found,(?:no longer|does not|doesn't) exists?,(?:can't|cannot|couldn't|could not) (?:be found|find)",
  "nicht gefunden,existiert nicht,introuvable,non trouvée?,n'existe (?:pas|plus),no encontrad*,non trovat*,não encontrad*",
  "niet gevonden,inte hittas,hittades inte,ikke (?:fundet|funnet),ei löytynyt,nie znaleziono,nenalezen*,bulunamadı,не найден*",
  "見つかりません,页面不存在,찾을 수 없",
);

/** The whole heading of a page that sells no one thing. */
export const OTHER_PAGE = new RegExp(
  `^(?:(?:your|my|ihr|dein|mein|votre|mon|tu|mi|il tuo|uw) )?(?:shopping )?${
    phrases(
      "cart,basket,bag,checkout,wish ?list,account,log ?in,sign in,warenkorb,kasse,anmelden,panier,carrito,cesta,carrello",
      "carrinho,winkelwagen,koszyk,корзина,购物车,home,search,404,error,oops,whoops,sorry,delivery,shipping,returns,versand*,livraison,pricing",
    ).source
  }[\\s\\d()!.]*(?:items?\\)?)?$|${
    phrases(
      "search results?,results for,access denied,are you a (?:human|robot),just a moment",
      "suchergebnis*,résultats,resultados,risultati,результаты поиска",
    ).source
  }|${NOT_FOUND.source}`,
  "iu",
);

export const SKU_LABEL = phrases(
  "sku,(?:item|product|article|art|catalog(?:ue)?|cat|stock|part)\\.?[ -]?(?:no|nr|number|code|id|#),item(?=:)",
  "id (?:del? |do |du )?(?:produ[ck]?to?|prodotto|produit)",
  "artikel-?(?:nummer|nr),bestell-?(?:nummer|nr),réf(?:érence)?,ref(?:erence|erencia|erência)?,c[oó]d(?:ice|igo)?(?: \\p{L}{2,9}){0,2}",
  'kod produktu,kód(?: produktu| zboží)?,tootekood,tuotenumero,varenummer,šifra,cikkszám,артикул,код(?: товара)?,מק"ט',
  "商品番号,品番,商品编号,商品編號",
);

export const BRAND_LINE =
  /\n(?:brand|manufacturer|marke|hersteller|marque|marca|merk|marka|značka|výrobc[ae]|бренд|производитель) ?:\s?([^\n:]{2,40})(?:\n|$)/iu;

/** For `wordsOfName`. Style sheets are not read, so a price that they strike through is known only by its class. */
export const NAMED_FORMER = /\b(old|was|former|previous|compare|original|rrp|msrp|uvp)\b|(old|was)price|priceold/;

/** These also name a list's own prices, a slider's arrow or a style, so they count only at a product's price. */
export const NAMED_FORMER_AT_PRICE = new RegExp(
  `${NAMED_FORMER.source}|\\b(prev|orig|before|retail)\\b|list ?price|price ?list\\b`,
);

export const NAMED_CURRENT =
  /\b(sale|special|now|new|final|current|actual|our|deal|main|selling|discounted|reduced)\b|(our|deal|sale)price/;

export const NAMED_ASIDE =
  /\b(sav(e|ings?)|shipping|delivery|instal+ments?|monthly|financ\w+|credit|per unit|ppu|bonus|coupon|fee|deposit|subtotal)\b/;

export const NAMED_PRICE = /price|preis|prix|precio|prezzo|preco|prijs|\b(pris|cena|prc|cost|amount)\b/;

/** A thing cannot be had now, though nobody calls it sold out. */
export const NOT_YET = phrases(
  "unavailable,not available,no stock,discontinued,pre[ -]?(?:order|sale),back[ -]?order*,coming soon,notify me,e-?mail me when",
  "back soon,in stock soon,rupture,non disponible",
);

const BY_KIND = {
  /** The amount is not what the thing costs. */
  aside: phrases(NOT_THE_PRICE, SAVING),
  former: new RegExp(`${FORMER.source}|${REGULAR.source}`, "iu"),
  sale: new RegExp(`${CURRENT.source}|${phrases("new,final,reduced,discounted,promo,offer").source}`, "iu"),
};

/** Words beside an amount are only a hint. Where examples or markup say otherwise, they win. */
export const saysOf = (kind: keyof typeof BY_KIND, words: string[]): boolean => BY_KIND[kind].test(words.join(" "));

/** The words of a class, an id or a column's name, in lower case between spaces. */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-zA-Z]+/g, " ")
    .toLowerCase();
