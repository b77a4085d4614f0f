import type { WordTable } from "./table.ts";

/** Polish. */
export const pl: WordTable = {
  buy:
    "do koszyka,dodaj do koszyka,włóż do koszyka,wrzuć do koszyka,dodaj do torby,kup,kup teraz,kup online,kupuję," +
    "zamów teraz,zamawiam,licytuj,=zamów,=dodaj",
  choose: "wybierz rozmiar,wybierz swój rozmiar,wybierz kolor,wybierz opcj*,wybierz wariant,proszę wybrać",
  inStock:
    "w magazynie,na magazynie,na stanie,=dostępny,=dostępna,=dostępne,produkt dostępny,towar dostępny," +
    "dostępny online,od ręki,dostępny od ręki,duża ilość,średnia ilość,mała ilość,ostatnie sztuki,ostatnia sztuka," +
    "na wyczerpaniu,zostało tylko #,dostępn* # szt*,niski stan,niski poziom zapasów,gotowy do wysyłki,wysyłka w # h",
  soldOut:
    "niedostępn*,wyprzedan*,brak w magazynie,brak na magazynie,brak na stanie,brak towaru,brak produktu," +
    "brak w sprzedaży,brak zapasów,chwilowy brak,chwilowo brak,obecnie brak,=brak,nie ma w magazynie," +
    "nie ma na stanie,nie jest dostępn*,nie jest już dostępn*,nie dostępny,nakład wyczerpany,zapas* wyczerpan*," +
    "=sprzedane,=sprzedany,oferta zakończona",
  notYet:
    "=wkrótce,=już wkrótce,wkrótce dostępn*,dostępn* wkrótce,wkrótce w sprzedaży,oczekiwanie na dostawę," +
    "oczekujemy na dostawę,spodziewana dostawa,jeszcze niedostępn*,=zapowiedź,powiadom mnie,powiadom o dostępności," +
    "powiadom kiedy,powiadom gdy,poinformuj mnie,poinformuj o dostępności",
  preOrder: "przedsprzedaż*,zamów przedpremierowo,zamówienie przedpremierowe,zamów w przedsprzedaży",
  backOrder: "na zamówienie,dostępn* na zamówienie,zamówienie oczekujące",
  discontinued: "wycofan*,produkt archiwalny,koniec produkcji,nie jest już produkowany",
  pickUp:
    "odbiór,odbioru,odbierz,w sklepie,w sklepach,stacjonarn*,w salonie,w salonach,w markecie,w drogerii," +
    "twojej okolicy,zdjęcie",
  condition: "jeśli,jeżeli,gdy,kiedy,do wyczerpania,ukryj,pokaż,filtr*,niektóre,inne,podobne",
  not: "nie,już nie,brak,wkrótce",

  price: "cena,ceny,nasza cena,twoja cena,cena online,cena internetowa,koszt,tylko",
  current:
    "teraz,aktualna cena,aktualna cena wynosi,cena aktualna,obecna cena,nowa cena,cena promocyjna,cena w promocji," +
    "cena sprzedaży,cena wyprzedażowa,cena specjalna,cena po obniżce,cena po rabacie,cena z rabatem,obniżona cena," +
    "cena końcowa,promocja,wyprzedaż",
  former:
    "stara cena,poprzednia cena,cena poprzednia,pierwotna cena,pierwotna cena wynosiła,cena pierwotna,pierwotnie," +
    "cena początkowa,pierwsza cena,cena katalogowa,cena sugerowana,sugerowana cena,sugerowana cena detaliczna," +
    "cena rynkowa,cena producenta,cena okładkowa,cena przed obniżką,cena przed rabatem,zamiast,było,wcześniej," +
    "poprzednio",
  regular:
    "cena regularna,regularna cena,cena standardowa,standardowa cena,normalna cena,cena normalna,cena podstawowa," +
    "zwykła cena,cena detaliczna",
  lowestBefore: "najniższa cena,najniższej ceny,ostatnich # dni,# dni przed,cena z # dni",
  from: "od,już od,cena od,cena wywoławcza",
  saving: "oszczędzasz,oszczędź,zaoszczędź,oszczędność,rabat,zniżka,taniej,obniżka",
  unitPrice: "cena jednostkowa,cena za jednostkę,cena za kg,cena za litr",
  per: "za",
  each: "za sztukę,za szt,za opakowanie,za parę,=szt,=sztuka",
  instalment: "rata,raty,rat,ratach,ratę,ratalny,rata od,rrso,leasing,zapłać później",
  member: "klubowicz*,cena klubowa,w klubie,dla członków,z kartą,z kodem,z kuponem,z aplikacją,w aplikacji,subskrypcj*",
  bulk: "przy zakupie,od # szt*,# lub więcej,kup #,cena hurtowa,w zestawie,wielopak",
  used: "używan*,odnowion*,poleasingow*,powystawow*,jak nowy,po zwrocie",
  delivery: "dostawa,dostawy,wysyłka,wysyłki,przesyłka,przesyłki,kurier,transport",
  extra:
    "kaucja,opłata,dopłata,zaliczka,gwarancja,ubezpieczenie,montaż,punktów,pkt,karta podarunkowa,o wartości,powyżej," +
    "darmowa dostawa od,darmowa wysyłka od,razem,suma,łącznie,czynsz",
  withTax:
    "brutto,cena brutto,z vat,z # vat,w tym vat,w tym # vat,zawiera vat,zawiera # vat,zawiera podatek,z podatkiem," +
    "z wliczonym podatkiem,vat wliczony,wliczono podatek",
  withoutTax: "netto,cena netto,bez vat,bez # vat,bez podatku,plus vat,nie zawiera vat,nie zawiera podatku",
  perDay: "za dzień,dziennie,za dobę,za noc,=dzień,=doba,=dobę,=noc",
  perWeek: "za tydzień,na tydzień,tygodniowo,=tydzień,=tydz",
  perMonth: "miesięcznie,za miesiąc,na miesiąc,=miesiąc,=mies,=mc,=m c,=msc",
  perYear: "rocznie,za rok,na rok,=rok",

  signIn: "zaloguj,zaloguj się,logowanie",
  signOut: "wyloguj,wyloguj się,zalogowany jako",
  noResults:
    "brak wyników,brak produktów,nie znaleziono produktów,nie znaleziono wyników,nie znaleziono żadnych," +
    "nic nie znaleziono",
  notFound: "nie znaleziono strony,nie została znaleziona,nie istnieje,nie znaleziona,nie można znaleźć",
  related:
    "mniej słów,podobne wyniki,podobne ogłoszenia,w okolicy," +
    "podobne produkty,produkty podobne,produkty powiązane,polecane produkty,może ci się spodobać,może spodoba się," +
    "kupili również,kupili także,kupowane razem,ostatnio oglądane,zobacz także,zobacz również",
  otherPage:
    "=koszyk,=twój koszyk,=mój koszyk,=kasa,=ulubione,=lista życzeń,=moje konto,=strona główna,=szukaj,=błąd," +
    "wyniki wyszukiwania,wyniki dla",
  botCheck: "nie jestem robotem,nie jesteś robotem,jesteś człowiekiem,odmowa dostępu,dostęp zabroniony,nietypowy ruch",
  waitingRoom: "poczekalni*,jesteś w kolejce,miejsce w kolejce,szacowany czas oczekiwania",
  loading: "=ładowanie,=wczytywanie,=proszę czekać,włącz javascript,włącz obsługę javascript",
  age: "min* temu,godz* temu,dni temu,dzień temu,tyg* temu,mies* temu,przed chwilą,=dzisiaj,=dziś,=wczoraj",
  views: "# wyświetle*,wyświetlenia #,# odsłon,# osób ogląda,# osoby oglądają",
  code: "kod produktu,kod towaru,numer katalogowy,nr katalogowy,numer artykułu,nr art,indeks,=symbol,=kod",
  brand: "marka,producent",
};

/** Czech. */
export const cs: WordTable = {
  buy:
    "do košíku,přidat do košíku,vložit do košíku,přidej do košíku,do nákupního košíku,přidat do tašky,koupit," +
    "koupit nyní,koupit hned,kup teď,zakoupit,objednat nyní,přihodit,=objednat,=přidat",
  choose:
    "vyberte velikost,vybrat velikost,zvolte velikost,vyberte variantu,zvolte variantu,vybrat variantu," +
    "výběr možností,vyberte možnost*,vyberte barvu",
  inStock:
    "skladem,na skladě,=dostupné,=dostupný,=k dispozici,ihned k odeslání,ihned k odběru,ihned k dodání," +
    "k dispozici ihned,dostupné online,poslední kus*,poslední # kus*,zbývá #,zbývají #,nízké zásoby,téměř vyprodáno",
  soldOut:
    "vyprodán*,není skladem,nejsou skladem,nemáme skladem,není na skladě,nedostupn*,není dostupn*,není k dispozici," +
    "nelze objednat,nelze zakoupit,nelze koupit,rozebráno,=prodáno",
  notYet:
    "již brzy,brzy skladem,brzy k dispozici,brzy v prodeji,připravujeme,očekáváme,=na cestě,čekáme na naskladnění," +
    "skladem od #,hlídat dostupnost,hlídat naskladnění,pohlídat dostupnost,upozornit na dostupnost,upozornit mě," +
    "upozorněte mě,informujte mě",
  preOrder: "předobjedn*,předprodej*",
  backOrder: "na objednávku,dostupné na objednávku,na zakázku,u dodavatele,skladem u dodavatele",
  discontinued:
    "prodej ukončen,prodej skončil,ukončený prodej,výroba ukončena,již se neprodává,již se nevyrábí," +
    "vyřazeno z nabídky",
  pickUp: "osobní odběr,vyzvednutí,vyzvednout,prodejn*,pobočce,pobočk*,výdejní*,obchodním domě,obrázek",
  condition: "pokud,když,jakmile,až bude,do vyprodání,skrýt,zobrazit,filtr*,některé,jiné,podobné",
  not: "není,nejsou,ne,nemáme,již není,brzy",

  price: "cena,ceny,naše cena,vaše cena,internetová cena,jen,pouze",
  current:
    "nyní,teď,aktuální cena,aktuální cena je,současná cena,nová cena,akční cena,cena v akci,výprodejová cena," +
    "prodejní cena,zvýhodněná cena,zlevněná cena,snížená cena,speciální cena,cena po slevě,cena se slevou," +
    "konečná cena,akce,výprodej",
  former:
    "původní cena,původní cena byla,původně,stará cena,předchozí cena,dříve,cena před slevou,před slevou," +
    "doporučená cena,doporučená maloobchodní cena,doporučená prodejní cena,dmoc,=moc,katalogová cena,ceníková cena," +
    "namísto,=místo",
  regular: "běžná cena,běžně,standardní cena,normální cena,obvyklá cena,základní cena",
  lowestBefore: "nejnižší cena,posledních # dn*,# dní před",
  from: "od,již od,už od,cena od,vyvolávací cena",
  saving: "ušetříte,ušetříš,ušetřete,úspora,sleva,zlevněno o,levnější o",
  unitPrice: "jednotková cena,měrná cena,cena za jednotku",
  per: "za",
  each: "za kus,za ks,za balení,za pár,=ks,=kus",
  instalment: "splátk*,splátek,na splátky,na třetiny,rpsn,akontace",
  member:
    "pro členy,členská cena,klubová cena,věrnostní cena,s kartou,s kódem,s kupónem,v aplikaci,pro registrované," +
    "předplatné",
  bulk: "od # ks,při koupi,při odběru,# a více,množstevní slev*,velkoobchodní cena",
  used: "použité,použitý,rozbalen*,zánovní,repasovan*,bazar*,jako nov*",
  delivery: "doprava,dopravné,dopravy,doručení,poštovné,balné",
  extra:
    "záloha,kauce,poplatek,příplatek,recyklační*,dobírka,záruka,pojištění,montáž,poukaz,bodů,v hodnotě," +
    "doprava zdarma od,doprava zdarma nad,nákupu nad,celkem,mezisoučet",
  withTax: "s dph,vč dph,včetně dph,vč # dph,včetně # dph,s # dph,s daní,včetně daně,včetně daní,dph v ceně",
  withoutTax: "bez dph,bez # dph,bez daně,bez daní,plus dph,nezahrnuje dph",
  perDay: "za den,denně,na den,za noc,=den,=noc",
  perWeek: "za týden,týdně,=týden",
  perMonth: "měsíčně,za měsíc,na měsíc,=měsíc,=měs",
  perYear: "ročně,za rok,na rok,=rok",

  signIn: "přihlásit,přihlášení,přihlaste se",
  signOut: "odhlásit,odhlášení,přihlášen jako",
  noResults: "žádné výsledky,žádné produkty,žádné zboží,nic jsme nenašli,nic nenalezeno,nebylo nic nalezeno",
  notFound: "nenalezen*,nebyla nalezena,nebyl nalezen,neexistuje",
  related:
    "podobné výsledky,podobné inzeráty,v okolí," +
    "související produkty,související zboží,podobné produkty,podobné zboží,mohlo by se vám líbit," +
    "mohlo by vás zajímat,také koupili,také zakoupili,naposledy prohlížené,doporučujeme",
  otherPage:
    "=košík,=nákupní košík,=váš košík,=pokladna,=oblíbené,=můj účet,=úvod,=domů,=vyhledávání,=chyba," +
    "výsledky vyhledávání,výsledky hledání",
  botCheck: "nejsem robot,nejste robot,jste člověk,přístup odepřen,přístup zamítnut,bezpečnostní kontrola",
  waitingRoom: "čekárn*,jste ve frontě,pořadí ve frontě,odhadovaná doba čekání",
  loading: "=načítání,=načítám,=načítá se,=čekejte prosím,povolte javascript,zapněte javascript",
  age: "před # minut*,před # hodin*,před # dny,před # týdny,před hodinou,před chvílí,=dnes,=včera",
  views: "# zobrazení,zobrazeno #,# zhlédnutí,# lidí si prohlíží",
  code: "kód produktu,kód zboží,katalogové číslo,objednací číslo,číslo výrobku,=kód",
  brand: "značka,výrobce",
};

/** Slovak. */
export const sk: WordTable = {
  buy:
    "do košíka,pridať do košíka,vložiť do košíka,pridaj do košíka,do nákupného košíka,kúpiť,kúpiť teraz,kúpiť ihneď," +
    "zakúpiť,objednať teraz,=objednať,=pridať",
  choose:
    "vyberte veľkosť,vybrať veľkosť,zvoľte veľkosť,vyberte variant,zvoľte variant,výber možností,vyberte možnos*," +
    "vyberte farbu",
  inStock:
    "skladom,na sklade,=dostupné,=dostupný,=k dispozícii,ihneď k odberu,ihneď na odoslanie,ihneď k odoslaniu," +
    "dostupné online,posledný kus,posledné kusy,zostáva #,nízke zásoby,takmer vypredané",
  soldOut:
    "vypredan*,nie je skladom,nie je na sklade,nie sú skladom,nemáme skladom,nemáme na sklade,nedostupn*," +
    "nie je dostupn*,nie je k dispozícii,nemožno objednať,nedá sa kúpiť,=predané",
  notYet:
    "už čoskoro,čoskoro skladom,čoskoro na sklade,čoskoro dostupn*,čoskoro v predaji,pripravujeme,očakávame," +
    "=na ceste,strážiť dostupnosť,sledovať dostupnosť,upozorniť ma,upozornite ma,informujte ma",
  preOrder: "predobjedn*,predpredaj*",
  backOrder: "na objednávku,dostupné na objednávku,na zákazku,u dodávateľa,skladom u dodávateľa",
  discontinued: "predaj ukončený,predaj skončil,ukončený predaj,výroba ukončená,už sa nepredáva,vyradené z ponuky",
  pickUp: "osobný odber,vyzdvihnut*,predajn*,pobočk*,odberné miesto,obrázok",
  condition: "ak,keď,pokiaľ,do vypredania,skryť,zobraziť,filtr*,filter,niektoré,iné,podobné",
  not: "nie,nie je,nemáme,čoskoro",

  price: "cena,ceny,naša cena,vaša cena,internetová cena,len,iba",
  current:
    "teraz,aktuálna cena,aktuálna cena je,súčasná cena,nová cena,akciová cena,akčná cena,výpredajová cena," +
    "zvýhodnená cena,zľavnená cena,znížená cena,špeciálna cena,cena po zľave,cena so zľavou,predajná cena," +
    "konečná cena,akcia,výpredaj",
  former:
    "pôvodná cena,pôvodná cena bola,pôvodne,stará cena,predchádzajúca cena,predtým,cena pred zľavou,pred zľavou," +
    "odporúčaná cena,odporúčaná predajná cena,doporučená cena,katalógová cena,cenníková cena,namiesto",
  regular: "bežná cena,bežne,normálna cena,štandardná cena,obvyklá cena,základná cena",
  lowestBefore: "najnižšia cena,posledných # dní,# dní pred",
  from: "od,už od,cena od",
  saving: "ušetríte,ušetríš,úspora,zľava",
  unitPrice: "jednotková cena,merná cena,cena za jednotku",
  per: "za",
  each: "za kus,za ks,za balenie,za pár,=ks,=kus",
  instalment: "splátk*,splátok,na splátky,rpmn,akontácia",
  member: "pre členov,klubová cena,vernostná cena,s kartou,s kódom,s kupónom,v aplikácii,pre registrovaných,predplatné",
  bulk: "od # ks,pri kúpe,pri odbere,# a viac,množstevn* zľav*,veľkoobchodná cena",
  used: "použité,použitý,rozbalen*,zánovn*,repasovan*,bazár*,ako nov*",
  delivery: "doprava,dopravné,dopravy,doručenie,poštovné,balné",
  extra:
    "záloha,poplatok,príplatok,recyklačný*,dobierka,záruka,poistenie,montáž,poukaz,bodov,v hodnote," +
    "doprava zadarmo od,doprava zadarmo nad,nákupe nad,celkom,spolu,medzisúčet",
  withTax: "s dph,vrátane dph,vr dph,vrát dph,vrátane # dph,s # dph,s daňou,vrátane dane,vrátane daní",
  withoutTax: "bez dph,bez # dph,bez dane,bez daní,plus dph",
  perDay: "za deň,denne,na deň,za noc,=deň,=noc",
  perWeek: "za týždeň,týždenne,=týždeň",
  perMonth: "mesačne,za mesiac,na mesiac,=mesiac,=mes",
  perYear: "ročne,za rok,na rok,=rok",

  signIn: "prihlásiť,prihlásenie,prihláste sa",
  signOut: "odhlásiť,odhlásenie,prihlásený ako",
  noResults: "žiadne výsledky,žiadne produkty,žiadny tovar,nič sme nenašli,nič sa nenašlo",
  notFound: "nenájden*,sa nenašla,nebola nájdená,neexistuje",
  related:
    "súvisiace produkty,súvisiaci tovar,podobné produkty,mohlo by sa vám páčiť,mohlo by vás zaujímať,tiež kúpili," +
    "naposledy prezerané,odporúčame",
  otherPage:
    "=košík,=nákupný košík,=váš košík,=pokladňa,=obľúbené,=môj účet,=domov,=vyhľadávanie,=chyba," +
    "výsledky vyhľadávania,výsledky hľadania",
  botCheck: "nie som robot,nie ste robot,ste človek,prístup zamietnutý,prístup odmietnutý",
  waitingRoom: "čakáreň,čakárni,ste v rade,odhadovaný čas čakania",
  loading: "=načítava sa,=načítavam,=načítavanie,=čakajte prosím,povoľte javascript,zapnite javascript",
  age: "pred # minút*,pred # hodin*,pred # dňami,pred hodinou,pred chvíľou,=dnes,=včera",
  views: "# zobrazení,zobrazené #,# videní",
  code: "kód produktu,kód tovaru,katalógové číslo,objednávacie číslo,=kód",
  brand: "značka,výrobca",
};

/** Slovene. */
export const sl: WordTable = {
  buy:
    "v košarico,dodaj v košarico,dodajte v košarico,v voziček,dodaj v voziček,v nakupovalno košarico,kupi,kupi zdaj," +
    "kupi takoj,kupite zdaj,naroči zdaj,=naroči,=dodaj",
  choose: "izberi* velikost,izberi* možnost*,izberi* barvo,izberi* različico",
  inStock:
    "na zalogi,=na voljo,=dobavljivo,=razpoložljivo,dobavljivo takoj,takoj dobavljivo,takoj na voljo,na voljo takoj," +
    "zadnji kos*,samo še # kos*,le še # kos*,nizka zaloga,omejena zaloga",
  soldOut:
    "razprodan*,ni na zalogi,ni več na zalogi,ni zaloge,brez zaloge,ni na voljo,ni več na voljo,ni dobavljiv*," +
    "ni več dobavljiv*,nedobavljiv*,ni razpoložljiv*,nerazpoložljiv*,zaloga je pošla,=prodano",
  notYet:
    "kmalu na voljo,kmalu na zalogi,na voljo kmalu,prihaja kmalu,=kmalu,v prihodu,še ni na voljo,obvesti me," +
    "obvestite me",
  preOrder: "prednaroč*,predprodaj*",
  backOrder: "po naročilu,na zalogi pri dobavitelju,na voljo za naročilo brez zaloge",
  discontinued: "ukinjen*,ni več v ponudbi,ni več v prodaji,prodaja zaključena",
  pickUp: "prevzem*,poslovalnic*,v trgovini,v trgovinah,prodajaln*,slika",
  condition: "če,ko bo,kadar,do razprodaje,do odprodaje,skrij,prikaži,filtr*,filter,podobni",
  not: "ni,ne,ni več,brez,kmalu",

  price: "cena,naša cena,vaša cena,spletna cena,samo",
  current:
    "zdaj,sedaj,trenutna cena,trenutna cena je,nova cena,akcijska cena,znižana cena,prodajna cena,posebna cena," +
    "promocijska cena,cena s popustom,končna cena,akcija,znižano",
  former:
    "stara cena,prejšnja cena,prvotna cena,izvirna cena,izvirna cena je bila,priporočena cena," +
    "priporočena maloprodajna cena,cena pred znižanjem,cena pred popustom,prej,namesto",
  regular: "redna cena,običajna cena,standardna cena,osnovna cena,normalna cena",
  lowestBefore: "najnižja cena,zadnjih # dn*,pc30",
  from: "od,že od,cena od",
  saving: "prihranek,prihranite,prihraniš,prihrani,popust",
  unitPrice: "cena na enoto,cena za enoto,cena enote",
  per: "=na,za",
  each: "na kos,za kos,=kos",
  instalment: "obrok*,na obroke,obročno,brez obresti,financiranje",
  member: "za člane,klubska cena,s kartico,kartica zvestobe,kartico zvestobe,s kodo,s kuponom,v aplikaciji",
  bulk: "ob nakupu #,# ali več,količinski popust,od # kos*",
  used: "rabljen*,obnovljen*,odprta embalaža,razstavni,kot nov*",
  delivery: "dostava,dostave,poštnina,stroški pošiljanja",
  extra:
    "kavcija,varščina,doplačilo,okoljska dajatev,garancija,zavarovanje,montaža,točk,darilni bon,v vrednosti,nad," +
    "skupaj",
  withTax:
    "z ddv,z # ddv,vključno z ddv,vklj ddv,ddv vključen,ddv je vključen,vključuje ddv,vključujejo ddv,vsebuje ddv," +
    "z davkom,davek vključen,davki vključeni",
  withoutTax: "brez ddv,brez davka,ddv ni vključen,ne vključuje ddv,ne vsebuje ddv,plus ddv",
  perDay: "na dan,dnevno,na noč,=dan,=noč",
  perWeek: "na teden,tedensko,=teden",
  perMonth: "na mesec,mesečno,=mesec,=mes",
  perYear: "na leto,letno,=leto",

  signIn: "prijava,prijavi se,prijavite se,vpis",
  signOut: "odjava,odjavi se,odjavite se",
  noResults: "ni rezultatov,ni zadetkov,ni izdelkov,ni najdenih",
  notFound: "ne obstaja,ni mogoče najti,ni bila najdena,ni najdena",
  related:
    "podobni izdelki,sorodni izdelki,povezani izdelki,morda vam bo všeč,morda vas zanima,kupili tudi," +
    "nazadnje ogledan*,priporočamo",
  otherPage: "=košarica,=vaša košarica,=blagajna,=seznam želja,=moj račun,=domov,=iskanje,=napaka,rezultati iskanja",
  botCheck: "nisem robot,niste robot,ste človek,dostop zavrnjen",
  waitingRoom: "čakalnic*,v čakalni vrsti,predviden čas čakanja",
  loading: "=nalaganje,=nalagam,=prosimo počakajte,omogočite javascript",
  age: "pred # minut*,pred # ura*,pred # dne*,pravkar,=danes,=včeraj",
  views: "# ogledov,# ogledi,ogledov #",
  code: "šifra,šifra izdelka,šifra artikla,koda izdelka,kataloška številka,številka artikla",
  brand: "blagovna znamka,znamka,proizvajalec",
};

/** Croatian, Bosnian and Serbian in Latin letters. */
export const hr: WordTable = {
  buy:
    "u košaricu,u korpu,dodaj u košaricu,dodaj u korpu,dodajte u košaricu,dodajte u korpu,stavi u košaricu," +
    "ubaci u korpu,dodaj u kolica,kupi,kupi odmah,kupi sada,kupite,naruči odmah,poruči odmah,=naruči,=naručite," +
    "=poruči,=poručite,=dodaj",
  choose: "odaberi* veličinu,izaberi* veličinu,odaberi* opcij*,izaberi* opcij*,odaberi* boju,izaberi* boju",
  inStock:
    "na zalihi,na zalihama,na stanju,na lageru,na skladištu,=dostupno,=dostupan,=raspoloživo,=raspoloživ," +
    "dostupno odmah,odmah dostupno,raspoloživo odmah,dostupno online,proizvod je dostupan,isporuka odmah," +
    "zadnji komad*,poslednji komad*,posljednji komad*,još samo # kom*,male zalihe,niska zaliha",
  soldOut:
    "rasprodan*,rasprodat*,nema na zalih*,nije na zalih*,nema na stanju,nije na stanju,nema na lageru," +
    "nije na lageru,nema na skladištu,nije na skladištu,nema zalih*,nema više na,nedostup*,nije dostup*," +
    "nije više dostup*,nije raspoloživ*,neraspoloživ*,=prodano,=prodato",
  notYet:
    "=uskoro,uskoro dostup*,dostupno uskoro,uskoro na stanju,uskoro u ponudi,uskoro u prodaji,stiže uskoro," +
    "dolazi uskoro,u dolasku,obavijesti* me,obavesti* me,javi* mi",
  preOrder: "prednarudžb*,prednaruč*,predbilježb*,pretprodaj*,predprodaj*,pretporudžbin*",
  backOrder: "po narudžbi,po porudžbini,po narudžbini,dostupno po narudžbi,dostupno za narudžbu",
  discontinued: "više se ne proizvodi,nije više u ponudi,više nije u ponudi,povučen* iz prodaje,ukinut*",
  pickUp: "preuzimanje,preuzmi*,poslovnic*,u trgovin*,prodavnic*,prodavaonic*,u radnji,u radnjama,slika",
  condition: "ako,kada,kad,ukoliko,čim,do isteka,sakrij,prikaži,filtr*,filter,slični",
  not: "nije,nema,ne,nisu,uskoro",

  price:
    "cijena,cena,naša cijena,naša cena,vaša cijena,vaša cena,web cijena,web cena,online cijena,online cena,samo," +
    "za gotovinu,gotovinsk*,jednokratno",
  current:
    "sada,trenutna cijena,trenutna cena,trenutna cijena je,trenutna cena je,nova cijena,nova cena,akcijska cijena," +
    "akcijska cena,snižena cijena,snižena cena,prodajna cijena,prodajna cena,posebna cijena,specijalna cena," +
    "promo* cijena,promo* cena,cijena s popustom,cijena sa popustom,cena sa popustom,akcija,sniženo",
  former:
    "stara cijena,stara cena,prethodna cijena,prethodna cena,izvorna cijena,izvorna cijena bila je," +
    "originalna cijena,originalna cena,originalna cena je bila,prvobitna cena,preporučena cijena,preporučena cena," +
    "cijena prije,cena pre,umjesto,umesto,=prije,ranije",
  regular:
    "redovna cijena,redovna cena,redovita cijena,regularna cijena,regularna cena,standardna cijena,standardna cena," +
    "uobičajena cijena,maloprodajna cijena,maloprodajna cena,mp cena,mpc",
  lowestBefore: "najniža cijena,najniža cena,zadnjih # dana,posljednjih # dana,poslednjih # dana,prethodnih # dana",
  from: "od,već od,cijena od,cena od",
  saving: "ušteda,uštedite,uštedi,štedite,popust",
  unitPrice: "jedinična cijena,jedinična cena,cijena po jedinici,cena po jedinici,cijena za j m",
  per: "po,za",
  each: "po komadu,za komad,po kom,=kom,=komad",
  instalment: "rata,rate,na rate,obroka,obročno,bez kamat*,mjesečna rata,mesečna rata",
  member:
    "za članove,klub cijena,klub cena,uz karticu,s karticom,sa karticom,program* vjernosti,lojalnosti,uz kod," +
    "s kodom,sa kodom,uz kupon,u aplikaciji",
  bulk: "# ili više,za # kom*,od # kom*,količinski popust,veleprodajn*",
  used: "rabljen*,polovn*,korišten*,korišćen*,obnovljen*,izložbeni,kao nov*",
  delivery: "dostava,dostave,isporuka,isporuke,poštarina",
  extra:
    "povratna naknada,naknada,kaucija,polog,depozit,doplata,jamstvo,garancija,osiguranje,montaža,bodova,vaučer," +
    "poklon bon,iznad,preko,ukupno,sidrena cijena",
  withTax:
    "s pdv om,sa pdv om,s pdv,sa pdv,s pdvom,sa pdvom,uključen pdv,uključenim pdv om,uračunat pdv,uračunatim pdv om," +
    "pdv uključen,pdv je uključen,pdv uračunat,pdv je uračunat,uključuje pdv,uključujući pdv,uklj pdv,s porezom," +
    "sa porezom,porez* uključen*",
  withoutTax: "bez pdv,bez pdv a,bez pdva,bez poreza,plus pdv,pdv nije uključen,pdv nije uračunat,ne uključuje pdv,vpc",
  perDay: "po danu,dnevno,na dan,po noći,=dan,=noć",
  perWeek: "tjedno,nedeljno,sedmično,po tjednu,=tjedan,=nedelja,=sedmica",
  perMonth: "mjesečno,mesečno,po mjesecu,po mesecu,=mjesec,=mesec,=mj,=mes",
  perYear: "godišnje,po godini,=godina,=god",

  signIn: "prijava,prijavi se,prijavite se,uloguj* se",
  signOut: "odjava,odjavi se,odjavite se,izloguj* se",
  noResults: "nema rezultata,nema proizvoda,nema pronađenih,nisu pronađeni,ništa nije pronađeno",
  notFound: "nije pronađen*,ne postoji,ne možemo pronaći",
  related:
    "slični proizvodi,povezani proizvodi,srodni proizvodi,možda će vam se svid*,moglo bi vas zanimati,kupili su i," +
    "nedavno pregledan*,preporučujemo",
  otherPage:
    "=košarica,=korpa,=vaša košarica,=vaša korpa,=blagajna,=lista želja,=moj račun,=moj nalog,=početna,=pretraga," +
    "=greška,rezultati pretra*",
  botCheck: "nisam robot,niste robot,ste čovjek,ste čovek,pristup odbijen,pristup zabranjen",
  waitingRoom: "čekaonic*,u redu čekanja,vrijeme čekanja,vreme čekanja",
  loading: "=učitavanje,=učitava se,=molimo pričekajte,=molimo sačekajte,omogućite javascript",
  age: "prije # min*,prije # sat*,prije # dan*,pre # min*,pre # sat*,pre # dan*,=danas,=jučer,=juče",
  views: "# pregleda,prikazan # puta,# prikaza",
  code: "šifra,šifra proizvoda,šifra artikla,kataloški broj,kod proizvoda,broj artikla",
  brand: "marka,robna marka,brend,proizvođač",
};

/** Serbian in Cyrillic letters. */
export const sr: WordTable = {
  buy:
    "у корпу,додај у корпу,додајте у корпу,убаци у корпу,стави у корпу,купи,купи одмах,купите,поручи одмах,=поручи," +
    "=наручи,=додај",
  choose: "изабери* величину,одабери* величину,изабери* опциј*,одабери* опциј*,изабери* боју",
  inStock: "на стању,на залихама,на залихи,на лагеру,=доступно,=доступан,=расположиво,доступно одмах,последњи комад*",
  soldOut:
    "распродат*,распродан*,нема на стању,није на стању,нема на залих*,није на залих*,нема на лагеру,није на лагеру," +
    "недоступ*,није доступ*,није расположив*,=продато",
  notYet: "=ускоро,ускоро доступ*,ускоро у продаји,ускоро на стању,стиже ускоро,у доласку,обавести* ме",
  preOrder: "претпродај*,преднаруџб*,претпоруџбин*",
  backOrder: "по поруџбини,по наруџбини,доступно за наручивање",
  discontinued: "више се не производи,више није у понуди,повучен* из продаје",
  pickUp: "преузимање,преузми*,продавниц*,у радњи,у књижар*",
  condition: "ако,када,уколико,до истека,сакриј,прикажи,слични",
  not: "није,нема,не,нису,ускоро",

  price: "цена,цијена,наша цена,ваша цена,само,за готовину",
  current:
    "сада,тренутна цена,тренутна цена је,нова цена,акцијска цена,снижена цена,продајна цена,специјална цена," +
    "цена са попустом,акција",
  former:
    "стара цена,претходна цена,оригинална цена,оригинална цена је била,првобитна цена,препоручена цена,уместо," +
    "раније",
  regular: "редовна цена,регуларна цена,стандардна цена,уобичајена цена,малопродајна цена",
  lowestBefore: "најнижа цена,последњих # дана,претходних # дана",
  from: "од,већ од,цена од",
  saving: "уштеда,уштедите,уштеди,попуст",
  unitPrice: "јединична цена,цена по јединици",
  per: "по,за",
  each: "по комаду,за комад,=ком,=комад",
  instalment: "рата,рате,на рате,без камате",
  member: "за чланове,уз картицу,са картицом,уз код,уз купон",
  bulk: "# или више,од # ком*,количински попуст,велепродајн*",
  used: "половн*,коришћен*,обновљен*,као нов*",
  delivery: "достава,доставе,испорука,испоруке,поштарина",
  extra: "кауција,накнада,депозит,доплата,гаранција,осигурање,ваучер,преко,изнад,укупно",
  withTax:
    "са пдв,са пдв ом,урачунат пдв,урачунатим пдв ом,пдв је урачунат,пдв урачунат,укључен пдв,укључује пдв," +
    "са порезом",
  withoutTax: "без пдв,без пдв а,без пореза,пдв није урачунат,пдв није укључен",
  perDay: "дневно,по дану,по ноћи,=дан,=ноћ",
  perWeek: "недељно,седмично,=недеља",
  perMonth: "месечно,по месецу,=месец,=мес",
  perYear: "годишње,по години,=година,=год",

  signIn: "пријава,пријави се,пријавите се,улогуј* се",
  signOut: "одјава,одјави се,одјавите се",
  noResults: "нема резултата,нема производа,ништа није пронађено",
  notFound: "није пронађен*,не постоји",
  related: "слични производи,повезани производи,можда ће вам се свидети,препоручујемо",
  otherPage: "=корпа,=ваша корпа,=плаћање,=листа жеља,=мој налог,=почетна,=претрага,резултати претраге",
  botCheck: "нисам робот,нисте робот,сте човек,приступ одбијен",
  waitingRoom: "чекаониц*,у реду чекања,време чекања",
  loading: "=учитавање,=молимо сачекајте,омогућите javascript",
  age: "пре # мин*,пре # сат*,пре # дан*,=данас,=јуче",
  views: "# прегледа,прегледа #",
  code: "шифра,шифра производа,шифра артикла,каталошки број",
  brand: "бренд,марка,произвођач",
};

/** Bulgarian. */
export const bg: WordTable = {
  buy:
    "добав* в количка*,добав* към количка*,добав* в кошница*,добав* към кошница*,добав* в чанта*,сложи в количката," +
    "=в количката,=в кошницата,купи,купи сега,купете,купете сега,купуване,поръчай сега,бърза поръчка,=поръчай," +
    "=поръчайте,=добави",
  choose: "избер* размер,избер* цвят,избер* опци*,избор на опции,избер* вариант,моля изберете",
  inStock:
    "в наличност,на склад,=наличен,=налична,=налично,=налични,# налични,наличен онлайн,продуктът е наличен," +
    "има наличност,ограничена наличност,ограничено количество,ниска наличност,последни бройки,последна бройка," +
    "остават само #,готов за изпращане",
  soldOut:
    "изчерпан*,изчерпана наличност,разпродаден*,няма наличност,няма в наличност,не е в наличност,без наличност," +
    "не е налич*,не са налични,неналич*,няма на склад,не е на склад,недостъп*,не е достъп*,=продадено,=продаден",
  notYet:
    "очаквайте скоро,=очаквайте,=скоро,скоро в наличност,очаква се доставка,очаквана наличност,очакваме доставка," +
    "уведоми ме,уведомете ме,извести ме,известете ме",
  preOrder: "предварителн* поръчк*,предварителн* продажб*,предварителна заявка,поръчай предварително",
  backOrder: "по поръчка,по заявка,с поръчка,при доставчик,наличен при доставчик",
  discontinued: "спрян от производство,спрян от продажба,вече не се предлага,не се произвежда",
  pickUp: "вземане,вземи от,взимане,в магазин*,от магазин*,магазини,шоурум,до офис,снимка",
  condition: "ако,когато,щом,до изчерпване,скрий,покажи,филт*,някои,други,подобни",
  not: "не,няма,не е,без,скоро",

  price: "цена,цени,наша* цена,ваша* цена,онлайн цена,цена в брой,само",
  current:
    "сега,текуща* цена,текущата цена е,нова цена,промо цена,промоционална цена,намалена цена,специална цена," +
    "продажна цена,цена при разпродажба,цена с отстъпка,цена с намаление,крайна цена,актуална цена,промоция,оферта",
  former:
    "стара цена,предишна цена,първоначална* цена,оригинална* цена,препоръчителна цена,пцд,каталожна цена," +
    "корична цена,цена преди,вместо,=преди,беше",
  regular: "редовна цена,обичайна цена,стандартна цена,нормална цена,регулярна цена",
  lowestBefore: "най ниска* цена,последните # дни",
  from: "от,цена от,започва* от,начална цена",
  saving: "спестяваш,спестявате,спести,спестете,отстъпка,намаление,разлика",
  unitPrice: "единична цена,цена за единица,цена за кг",
  per: "за,=на",
  each: "за брой,на брой,за бр,=бр,=брой",
  instalment: "вноск*,на изплащане,лизинг,на кредит,гпр,без лихва",
  member: "за членове,клубна цена,с карта,с код,с промокод,с ваучер,в приложението,абонамент",
  bulk: "# или повече,при покупка на,над # бр*,от # бр*,на едро",
  used: "употребяван*,втора употреба,втора ръка,реновиран*,разопакован*,като нов*",
  delivery: "доставка,доставката,куриер,транспорт",
  extra:
    "депозит,такса,екотакса,продуктова такса,гаранция,застраховка,монтаж,ваучер,точки,на стойност,над,общо," +
    "междинна сума",
  withTax: "с ддс,с вкл ддс,вкл ддс,с включен* ддс,включително ддс,включва* ддс,ддс включен*,с включен* данъ*,с данък",
  withoutTax: "без ддс,без вкл ддс,без включен* ддс,не включва* ддс,плюс ддс,без данък,без данъци",
  perDay: "на ден,дневно,на нощувка,=ден,=нощ",
  perWeek: "на седмица,седмично,=седмица",
  perMonth: "на месец,месечно,=месец,=мес",
  perYear: "на година,годишно,=година,=год",

  signIn: "=вход,влез,влезте,влизане,вписване",
  signOut: "=изход,излез,излизане,отписване",
  noResults: "няма резултати,няма намерени,няма продукти,не са намерени,не бяха намерени,нищо не е намерено",
  notFound: "не е намерен*,не беше намерен*,не съществува,не може да бъде намерен*",
  related:
    "подобни продукти,свързани продукти,сходни продукти,може да харесате,може също да харесате,купиха също," +
    "последно разгледани,препоръчваме",
  otherPage:
    "=количка,=кошница,=вашата количка,=плащане,=любими,=моят профил,=начало,=търсене,=грешка,резултати от търсене*," +
    "резултати за",
  botCheck: "не съм робот,не сте робот,сте човек,достъпът е отказан,проверка за сигурност",
  waitingRoom: "чакалня,на опашка*,време за изчакване",
  loading: "=зареждане,=зарежда се,=моля изчакайте,активирайте javascript,включете javascript",
  age: "преди # мин*,преди # час*,преди # дни,преди # ден,току що,=днес,=вчера",
  views: "# преглеждания,# прегледа,преглеждания #,# посещения",
  code: "код на продукта,продуктов код,каталожен номер,кат номер,артикулен номер,арт номер,=код",
  brand: "марка,производител",
};

/** Macedonian. */
export const mk: WordTable = {
  buy:
    "додад* во кошничка*,додај во кошничка*,додад* во кошница*,додај во кошница*,додад* во количка*," +
    "стави во кошничка*,=во кошничка,купи,купи сега,купи веднаш,купете,нарачај веднаш,=нарачај,=додади",
  choose: "избер* големина,одбер* големина,избер* опци*,одбер* опци*,избер* боја",
  inStock: "на залиха,има на залиха,на лагер,=достапно,=достапен,достапно веднаш,ограничена залиха,последни парчиња",
  soldOut:
    "распродаден*,нема на залиха,нема залиха,не е на залиха,без залиха,нема на лагер,недостап*,не е достап*," +
    "=продадено",
  notYet: "=наскоро,наскоро достап*,наскоро на залиха,доаѓа наскоро,извести ме,известете ме",
  preOrder: "преднарачк*,претпродажб*,преднарачај",
  backOrder: "по нарачка,достапно по нарачка",
  discontinued: "повеќе не се произведува,не е веќе во понуда,повлечен* од продажба",
  pickUp: "подигање,подигнување,подигни,продавниц*,во салон*",
  condition: "ако,кога,доколку,до истек,сокриј,прикажи,слични",
  not: "не,нема,не е,без,наскоро",

  price: "цена,наша цена,ваша цена,онлајн цена,само,во готово",
  current:
    "сега,нова цена,акциска цена,намалена цена,промо* цена,продажна цена,специјална цена,моментална цена," +
    "тековна цена,цена со попуст,акција",
  former: "стара цена,претходна цена,оригинална цена,првична цена,препорачана цена,наместо,претходно",
  regular: "редовна цена,регуларна цена,стандардна цена,вообичаена цена",
  lowestBefore: "најниска цена,последните # дена",
  from: "од,веќе од,почнувајќи од",
  saving: "заштеда,заштедувате,заштеди,попуст",
  unitPrice: "единечна цена,цена по единица",
  per: "по,за",
  each: "по парче,за парче,=парче,=ком",
  instalment: "рата,рати,на рати,без камата",
  member: "за членови,клуб цена,со картичка,со код,со купон",
  bulk: "# или повеќе,на големо,количински попуст",
  used: "половн*,користен*,обновен*,како нов*",
  delivery: "достава,испорака,поштарина",
  extra: "депозит,надомест,доплата,гаранција,осигурување,ваучер,поени,над,вкупно",
  withTax: "со ддв,со вклучен ддв,вклучен ддв,ддв е вклучен,вклучува ддв,со пресметан ддв,со данок",
  withoutTax: "без ддв,без данок,ддв не е вклучен,не вклучува ддв",
  perDay: "дневно,на ден,по ноќ,=ноќ",
  perWeek: "неделно,седмично,=недела",
  perMonth: "месечно,на месец,=месец,=мес",
  perYear: "годишно,на година,=година",

  signIn: "најава,најави се,најавете се",
  signOut: "одјава,одјави се,одјавете се",
  noResults: "нема резултати,нема производи,не се пронајдени",
  notFound: "не е пронајден*,не постои",
  related: "слични производи,поврзани производи,можеби ќе ви се допадне,препорачуваме",
  otherPage:
    "=кошничка,=вашата кошничка,=наплата,=листа на желби,=мој профил,=почетна,=пребарување," +
    "резултати од пребарување*",
  botCheck: "не сум робот,не сте робот,сте човек,пристапот е одбиен",
  waitingRoom: "чекална,во редица,време на чекање",
  loading: "=се вчитува,=вчитување,=ве молиме почекајте,овозможете javascript",
  age: "пред # мин*,пред # час*,пред # ден*,=денес,=вчера",
  views: "# прегледи,прегледи #",
  code: "шифра,шифра на производ*,код на производ*,каталошки број",
  brand: "бренд,марка,производител",
};

/** Russian. */
export const ru: WordTable = {
  buy:
    "в корзину,добавить в корзину,положить в корзину,добавить к заказу,купить,купить сейчас,купить в # клик," +
    "купить в один клик,заказать сейчас,быстрый заказ,сделать ставку,=заказать,=добавить",
  choose:
    "выберите размер,выбрать размер,выберите цвет,выберите вариант*,выбрать вариант*,выберите параметры," +
    "выбрать опции,выберите опци*",
  inStock:
    "в наличии,есть в наличии,на складе,есть на складе,=есть,=доступно,=доступен,=много,=мало,=достаточно," +
    "=в продаже,осталось мало,осталось # шт*,осталась # шт*,осталось всего #,заканчивается,последний экземпляр," +
    "последняя штука,готов к отправке,готово к отправке",
  soldOut:
    "нет в наличии,не в наличии,нет на складе,нет в продаже,нет в запасе,нет товара,товара нет,отсутствует," +
    "распродан*,раскупили,раскуплен*,закончился,закончились,закончилась,недоступ*,не доступен,не доступно,=продано," +
    "=продан,=разобрали,снято с публикации",
  notYet:
    "скоро в продаже,скоро в наличии,скоро появится,скоро будет,скоро поступит,=скоро,ожидается,ожидаем поступлени*," +
    "ожидание поставки,=в пути,сообщить о поступлении,уведомить о поступлении,узнать о поступлении," +
    "сообщить о наличии,уведомить о наличии,сообщить когда,сообщите когда,уведомить меня,=уведомить",
  preOrder: "предзаказ*,предварительный заказ,предпродаж*",
  backOrder: "под заказ,на заказ,доступно под заказ,на складе поставщика",
  discontinued:
    "снят* с производства,снят* с продажи,больше не производится,больше не продаётся,архивный товар,архивная модель," +
    "выведен из ассортимента",
  pickUp:
    "самовывоз*,забрать,в магазин*,магазинах,пункт* выдачи,в салон*,шоурум*,в аптек*,вашем городе,вашем регионе," +
    "доставка,фото,изображение",
  condition: "если,когда,как только,пока,в случае,скрыть,показать,показывать,фильтр*,некоторые,другие,похожие",
  not: "не,нет,больше не,скоро",

  price: "цена,цены,наша цена,ваша цена,цена на сайте,интернет цена,стоимость,всего,только,всего за",
  current:
    "сейчас,текущая цена,новая цена,цена со скидкой,со скидкой,цена по акции,по акции,акционная цена," +
    "специальная цена,спеццена,цена продажи,цена распродажи,сниженная цена,итоговая цена,финальная цена,акция," +
    "распродажа,стало",
  former:
    "старая цена,прежняя цена,предыдущая цена,первоначальная цена,первоначальная цена составляла,исходная цена," +
    "цена без скидки,без скидки,цена до скидки,до скидки,рекомендованная цена,рекомендуемая цена," +
    "рекомендованная розничная цена,ррц,было,раньше,вместо",
  regular:
    "обычная цена,регулярная цена,стандартная цена,базовая цена,розничная цена,полная цена,без карты,цена без карты",
  lowestBefore: "самая низкая цена,минимальная цена за,последние # дней",
  from: "от,цена от,начиная от,начиная с,начальная цена",
  saving: "экономия,экономите,сэкономьте,выгода,скидка,дешевле на",
  unitPrice: "цена за единицу,цена за кг,цена за литр",
  per: "за",
  each: "за штуку,за шт,за упаковку,за пару,=шт",
  instalment: "рассрочк*,в кредит,кредит,частями,# платеж*,ежемесячный платёж,долями,сплит,без переплат*,на # месяц*",
  member:
    "по карте,с картой,клубная цена,для участников,для членов,по промокоду,с промокодом,с купоном,в приложении," +
    "по подписке,с подпиской,с кошельком,первый заказ",
  bulk: "от # шт*,при покупке #,# и более,опт,оптом,оптов*,комплектом",
  used: "б у,бу,подержанн*,уценённ*,уценка,восстановленн*,витринный,как новый,с пробегом",
  delivery: "доставка,доставки,доставку,курьер*,пересылка",
  extra:
    "залог,предоплата,комиссия,сбор,пошлина,доплата,гарантия,страховка,установка,сборка,бонус*,балл*,кешбэк,кэшбэк," +
    "сертификат,при заказе от,бесплатная доставка от,минимальный заказ,свыше,итого,подытог",
  withTax:
    "с ндс,с учётом ндс,включая ндс,вкл ндс,в т ч ндс,в том числе ндс,ндс включ*,включает ндс,с налогом," +
    "включая налог*,налог* включ*,с учётом налог*",
  withoutTax: "без ндс,без учёта ндс,не включая ндс,ндс не включ*,не включает ндс,плюс ндс,без налог*,без учёта налог*",
  perDay: "в день,за день,в сутки,за сутки,за ночь,=день,=сутки,=сут,=ночь",
  perWeek: "в неделю,за неделю,еженедельно,=неделя,=неделю,=нед",
  perMonth: "в месяц,за месяц,в мес,ежемесячно,=месяц,=мес",
  perYear: "в год,за год,ежегодно,=год",

  signIn: "войти,войдите,=вход,авторизация,авторизоваться",
  signOut: "выйти,=выход,вы вошли как",
  noResults:
    "ничего не найдено,ничего не нашлось,ничего не нашли,нет результатов,нет товаров,товары не найдены," +
    "товаров не найдено,не дал результатов",
  notFound: "не найдена,не найден,не существует,нет такой страницы,такой страницы нет",
  related:
    "похожие результаты,похожие объявления,в других городах,похоже на то что вы ищете," +
    "похожие товары,сопутствующие товары,рекомендуемые товары,с этим товаром,также покупают,может понравиться," +
    "могут понравиться,может заинтересовать,вы смотрели,недавно просмотренные,смотрите также,аналоги,рекомендуем",
  otherPage:
    "=корзина,=ваша корзина,=моя корзина,=оформление заказа,=избранное,=личный кабинет,=главная,=поиск,=ошибка," +
    "результаты поиска,по запросу найдено",
  botCheck:
    "я не робот,вы не робот,вы человек,доступ запрещён,доступ ограничен,проверка браузера,проверка безопасности," +
    "подозрительн* активность,символы с картинки",
  waitingRoom: "зал ожидания,вы в очереди,место в очереди,время ожидания",
  loading: "=загрузка,=загружается,=подождите,=пожалуйста подождите,включите javascript",
  age: "минут* назад,час* назад,день назад,дня назад,дней назад,недел* назад,месяц* назад,только что,=сегодня,=вчера",
  views: "# просмотр*,просмотров #,просмотры #,сейчас смотрят,# человек смотрят",
  code: "артикул,арт,код товара,код продукта,номер товара,каталожный номер,=код",
  brand: "бренд,производитель,торговая марка,марка",
};

/** Ukrainian. */
export const uk: WordTable = {
  buy:
    "до кошика,в кошик,у кошик,додати до кошика,додати в кошик,додати у кошик,в корзину,до корзини,купити," +
    "купити зараз,купити в # клік,придбати,швидке замовлення,замовити зараз,=замовити,=додати",
  choose:
    "оберіть розмір,виберіть розмір,обрати розмір,вибрати розмір,оберіть колір,виберіть колір,оберіть опції," +
    "виберіть варіант*,оберіть варіант*",
  inStock:
    "в наявності,у наявності,є в наявності,на складі,=є,=доступно,=доступний,закінчується,залишилось мало," +
    "залишилося мало,залишил* # шт*,готов* до відправ*,остання одиниця",
  soldOut:
    "немає в наявності,немає у наявності,нема в наявності,не в наявності,немає на складі,нема на складі," +
    "немає в продажу,немає у продажу,немає в запасі,відсутній,відсутня,відсутнє,відсутні,розпродан*,закінчився," +
    "закінчились,закінчилися,недоступн*,не доступн*,=продано",
  notYet:
    "очікується,очікуємо надходження,незабаром,скоро у продажу,скоро в продажу,скоро в наявності,скоро буде," +
    "=в дорозі,повідомити про наявність,повідомити про надходження,повідомити про появу,повідомити коли," +
    "повідомте коли,повідомити мене,сповістити про,сповістити мене",
  preOrder: "передзамов*,попереднє замовлення,передпродаж*",
  backOrder: "під замовлення,на замовлення,доступно за замовленням,на складі постачальника",
  discontinued: "знят* з виробництва,знят* з продажу,більше не виробляється,архівний товар",
  pickUp:
    "самовивіз,самовивоз*,забрати,в магазин*,у магазин*,відділенн*,пункт* видачі,в аптек*,вашому місті,доставка," +
    "фото",
  condition: "якщо,коли,щойно,поки,у разі,приховати,показати,фільтр*,деякі,інші,схожі",
  not: "не,немає,нема,більше не,незабаром",

  price: "ціна,ціни,наша ціна,ваша ціна,ціна на сайті,вартість,лише,тільки,всього",
  current:
    "зараз,поточна ціна,нова ціна,акційна ціна,ціна зі знижкою,зі знижкою,ціна по акції,спеціальна ціна,спецціна," +
    "ціна продажу,ціна розпродажу,знижена ціна,кінцева ціна,акція,розпродаж",
  former:
    "стара ціна,попередня ціна,оригінальна ціна,початкова ціна,ціна без знижки,без знижки,ціна до знижки," +
    "рекомендована ціна,рекомендована роздрібна ціна,ррц,було,раніше,замість",
  regular: "звичайна ціна,регулярна ціна,стандартна ціна,базова ціна,роздрібна ціна,повна ціна",
  lowestBefore: "найнижча ціна,мінімальна ціна за,останні # днів",
  from: "від,ціна від,починаючи від,починаючи з",
  saving: "економія,економите,заощад*,вигода,знижка",
  unitPrice: "ціна за одиницю,ціна за кг,ціна за літр",
  per: "за",
  each: "за штуку,за шт,за упаковку,за пару,=шт",
  instalment: "розстрочк*,розтермінуванн*,частинами,в кредит,у кредит,кредит,# платеж*,щомісячний платіж",
  member:
    "з карткою,за карткою,по картці,клубна ціна,для учасників,з промокодом,за промокодом,у застосунку,в додатку," +
    "за підпискою",
  bulk: "від # шт*,при купівлі #,# і більше,опт,оптом,оптов*,гуртов*,разом дешевше",
  used: "б у,б в,вживан*,уцінк*,уцінен*,відновлен*,як новий",
  delivery: "доставка,доставки,доставлення,кур єр*,пересилання",
  extra:
    "застава,передоплата,комісія,доплата,гарантія,страхування,встановлення,бонус*,балів,кешбек,сертифікат," +
    "при замовленні від,безкоштовна доставка від,мінімальне замовлення,понад,разом,підсумок",
  withTax:
    "з пдв,із пдв,з урахуванням пдв,включно з пдв,включаючи пдв,вкл пдв,в т ч пдв,у т ч пдв,пдв включ*,з податком," +
    "податк* включ*,з урахуванням податк*",
  withoutTax: "без пдв,без урахування пдв,пдв не включ*,не включає пдв,плюс пдв,без податк*",
  perDay: "на день,за день,за добу,на добу,за ніч,=день,=доба,=добу,=ніч",
  perWeek: "на тиждень,за тиждень,щотижня,=тиждень,=тиж",
  perMonth: "на місяць,за місяць,в місяць,щомісяця,щомісячно,=місяць,=міс",
  perYear: "на рік,за рік,щороку,щорічно,=рік",

  signIn: "увійти,увійдіть,=вхід,авторизація",
  signOut: "вийти,=вихід,ви увійшли як",
  noResults: "нічого не знайдено,немає результатів,немає товарів,товарів не знайдено,не дав результатів",
  notFound: "сторінк* не знайден*,товар не знайден*,не існує,такої сторінки немає",
  related:
    "схожі результати,схожі оголошення," +
    "схожі товари,супутні товари,рекомендовані товари,з цим товаром,також купують,може сподобатися," +
    "можуть зацікавити,переглянуті товари,ви переглядали,рекомендуємо",
  otherPage:
    "=кошик,=ваш кошик,=мій кошик,=оформлення замовлення,=обране,=список бажань,=особистий кабінет,=головна,=пошук," +
    "=помилка,результати пошуку",
  botCheck: "я не робот,ви не робот,ви людина,доступ заборонено,доступ обмежено,перевірка браузера,перевірка безпеки",
  waitingRoom: "зал очікування,ви в черзі,ви у черзі,місце в черзі,час очікування",
  loading: "=завантаження,=зачекайте,=будь ласка зачекайте,увімкніть javascript",
  age: "хвилин* тому,годин* тому,день тому,дні тому,днів тому,тиж* тому,місяц* тому,=сьогодні,=вчора",
  views: "# перегляд*,переглядів #,перегляди #,зараз переглядають",
  code: "артикул,арт,код товару,код продукту,каталожний номер,=код",
  brand: "бренд,виробник,торгова марка,торговельна марка",
};
