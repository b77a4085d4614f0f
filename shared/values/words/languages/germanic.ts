import type { WordTable } from "./table.ts";

/** German. */
export const de: WordTable = {
  buy:
    "in den warenkorb,in den einkaufswagen,in den einkaufskorb,in die einkaufstasche,in die tasche,in den korb," +
    "in warenkorb,zum warenkorb hinzufügen,dem warenkorb hinzufügen,zum einkaufswagen hinzufügen," +
    "zur einkaufstasche hinzufügen,zur tasche hinzufügen,in meinen warenkorb,ins körbchen,in die shopping bag," +
    "kaufen,jetzt kaufen,sofort kaufen,sofortkauf,direkt kaufen,jetzt bestellen,online bestellen,gebot abgeben," +
    "=bieten,=bestellen,=hinzufügen",
  choose:
    "größe wählen,größe auswählen,grösse wählen,grösse auswählen,farbe wählen,farbe auswählen,option* wählen," +
    "option* auswählen,ausführung wählen,variante wählen,variante auswählen,bitte wählen,bitte auswählen,wähle eine," +
    "wähle deine größe,wählen sie eine",
  inStock:
    "auf lager,am lager,an lager,ab lager,lagernd,vorrätig,=verfügbar,=lieferbar,=erhältlich,sofort verfügbar," +
    "sofort lieferbar,online verfügbar,online lieferbar,online erhältlich,jetzt verfügbar,artikel verfügbar," +
    "ist verfügbar,lieferbar in #,versandfertig,versandbereit,nur noch # stück,nur noch # artikel,nur noch # übrig," +
    "# verfügbar,# stück verfügbar,nur noch wenige,wenige verfügbar,geringer bestand,niedriger lagerbestand," +
    "geringer lagerbestand,knapper lagerbestand,fast ausverkauft,bald ausverkauft,letzte* stück",
  soldOut:
    "ausverkauft,vergriffen,=verkauft,nicht auf lager,nicht am lager,nicht an lager,nicht lagernd,nicht vorrätig," +
    "nicht verfügbar,nicht lieferbar,nicht erhältlich,nicht bestellbar,nicht mehr verfügbar,nicht mehr lieferbar," +
    "nicht mehr erhältlich,nicht mehr auf lager,nicht mehr vorrätig,nicht online verfügbar,nicht online bestellbar," +
    "nicht im lager,kein bestand,kein lagerbestand,ausser lager,außer lager,angebot wurde beendet,angebot beendet",
  notYet:
    "demnächst verfügbar,demnächst erhältlich,demnächst lieferbar,=demnächst,bald verfügbar,bald erhältlich," +
    "bald lieferbar,bald wieder,in kürze verfügbar,in kürze lieferbar,in kürze erhältlich,in kürze wieder," +
    "kommt bald,noch nicht verfügbar,noch nicht lieferbar,noch nicht erschienen,verfügbar ab #,lieferbar ab #," +
    "wieder lieferbar ab,wieder verfügbar ab,im zulauf,ist nachbestellt,liefertermin unbekannt,benachrichtige* mich," +
    "benachrichtigen sie mich,mich benachrichtigen,=benachrichtigen,bei verfügbarkeit,e mail wenn,informiere* mich," +
    "informieren sie mich,auf die warteliste",
  preOrder: "vorbestell*,vorverkauf,vorbestellung möglich",
  backOrder:
    "lieferrückstand,nachbestellung,verfügbar bei nachbestellung,auf bestellung,bestellware,bestellartikel," +
    "wird für sie bestellt,wird für dich bestellt,nachlieferung",
  discontinued:
    "nicht mehr im sortiment,nicht mehr hergestellt,nicht mehr produziert,produktion eingestellt,=eingestellt," +
    "ausgelistet,abgekündigt",
  pickUp:
    "abhol*,selbstabholung,filial*,markt,märkte*,im laden,ladengeschäft,im geschäft,store,stores,einrichtungshaus," +
    "click collect,vor ort,lieferung,postleitzahl,ihrer nähe,deiner nähe,geschenkverpackung,bild,video,bewertungen," +
    "finanzierung",
  condition:
    "wenn,falls,sobald,solange,sofern,bis wieder,ausblenden,einblenden,anzeigen,filter*,einige,andere,ähnliche," +
    "möglicherweise,eventuell",
  not: "nicht,nicht mehr,kein,keine,nie,bald,demnächst",

  price:
    "preis,preise,unser preis,ihr preis,dein preis,onlinepreis,online preis,internetpreis,kaufpreis,barpreis," +
    "festpreis,betrag,kostet,nur,für,oder,vb",
  current:
    "jetzt,jetzt nur,aktuell,aktueller preis,aktueller preis ist,neuer preis,sonderpreis,angebotspreis,aktionspreis," +
    "verkaufspreis,sale preis,sale,angebot,im angebot,sonderangebot,aktion,reduziert,reduzierter preis," +
    "rabattierter preis,rabattpreis,ermäßigter preis,endpreis,heute nur,aktuelles gebot",
  former:
    "statt,anstatt,anstelle,stattpreis,uvp,u v p,evp,unverbindliche* preisempfehlung,unverb preisempf*," +
    "preisempfehlung,empfohlener verkaufspreis,empf vk,listenpreis,katalogpreis,streichpreis,alter preis," +
    "ursprünglich,ursprünglicher preis,ursprünglicher preis war,originalpreis,vorher,vorheriger preis,bisher," +
    "bisheriger preis,früher,früherer preis,ehemaliger preis,zuvor,war,vergleichspreis,neupreis",
  regular:
    "normaler preis,normalpreis,regulärer preis,regulär,standardpreis,üblicher preis,normal,normalerweise," +
    "regulärer verkaufspreis,preis für nichtmitglieder",
  lowestBefore:
    "niedrigste* preis,niedrigste* gesamtpreis,günstigste* preis,letzter niedrigster preis,# tage bestpreis," +
    "# tage tiefstpreis,letzten # tage*",
  from: "ab,ab nur,schon ab,bereits ab,preis ab,=von",
  openingBid: "startpreis,startgebot",
  saving: "sie sparen,du sparst,spare,sparen,gespart,ersparnis,rabatt,nachlass,preisvorteil,reduziert um,günstiger",
  unitPrice: "grundpreis,stückpreis,einheitspreis,preis pro einheit,kilopreis,literpreis",
  per: "pro,je",
  each: "pro stück,je stück,pro stk,pro packung,pro paar,einzelpreis,=stück,=stk",
  instalment:
    "rate,raten,ratenzahlung,ratenkauf,monatsrate*,monatliche* rate*,finanzier*,teilzahlung*,# zahlungen,zinsfrei*," +
    "jahreszins,leasing*,für # monate,später bezahlen",
  member:
    "nur mit,mitglied*,mitglied* preis,clubpreis,club,kundenkarte,vorteilskarte,mit karte,treuepreis,app preis,mit app," +
    "mit der app,mit code,mit dem code,mit gutschein*,mit coupon,abo,im abo,abopreis,spar abo,sparabo,neukunde*," +
    "studentenpreis",
  bulk: "ab # stück,ab # stk,# für,staffelpreis*,mengenrabatt,beim kauf von,bei abnahme von,setpreis,zusammen kaufen",
  used:
    "gebraucht*,generalüberholt,wiederaufbereitet,b ware,wie neu,neuwertig,vorführgerät,ausstellungsstück," +
    "andere verkäufer",
  delivery: "versand,versandkosten,versandpauschale,lieferung,lieferkosten,porto,fracht,spedition*,sperrgutzuschlag",
  extra:
    "pfand,einwegpfand,mehrwegpfand,kaution,gebühr*,aufpreis,zuschlag,recyclinggebühr,garantie*,versicherung," +
    "montage,geschenkverpackung,gutschein*,guthaben,punkte,bonuspunkte,im wert von,bestellwert,mindestbestellwert," +
    "einkaufswert,versandkostenfrei ab,kostenlos* versand ab,gratis versand ab,zwischensumme,gesamtsumme,summe," +
    "bis zu,nebenkosten",
  withTax:
    "inkl mwst,incl mwst,inkl # mwst,inkl ust,inkl # ust,inklusive mwst,inklusive # mwst,inklusive mehrwertsteuer," +
    "inkl mehrwertsteuer,inkl gesetzl* mwst,inkl gesetzl* ust,inkl gesetzl* mehrwertsteuer,inkl der gesetzl*," +
    "inkl ges mwst,inkl steuer*,inklusive steuer*,einschließlich mwst,mit mwst,mwst inbegriffen,steuer* inbegriffen," +
    "enthält # mwst,brutto,bruttopreis",
  withoutTax:
    "exkl mwst,excl mwst,exkl # mwst,exkl ust,exkl # ust,zzgl mwst,zzgl # mwst,zzgl ust,zzgl # ust,zzgl gesetzl*," +
    "zzgl ges mwst,zzgl mehrwertsteuer,zzgl steuer*,zuzüglich mwst,zuzüglich mehrwertsteuer,exklusive mwst," +
    "exklusive mehrwertsteuer,exkl steuer*,ohne mwst,ohne ust,ohne mehrwertsteuer,ohne steuer*,netto,nettopreis",
  perDay: "pro tag,je tag,am tag,täglich,pro nacht,=tag,=nacht",
  perWeek: "pro woche,je woche,wöchentlich,=woche",
  perMonth: "pro monat,je monat,im monat,monatlich,mtl,=monat,=mon",
  perYear: "pro jahr,je jahr,im jahr,jährlich,=jahr",

  signIn: "anmelden,einloggen,anmeldung",
  signOut: "abmelden,ausloggen,angemeldet als",
  noResults: "keine ergebnisse,keine suchergebnisse,keine treffer,keine produkte,keine artikel,nichts gefunden",
  notFound: "nicht gefunden,existiert nicht,gibt es nicht mehr,nicht finden",
  related:
    "weniger suchbegriffe*,ähnliche ergebnisse,ähnliche anzeigen,ähnliche angebote,in der umgebung,im umkreis,alternative anzeigen," +
    "ähnliche produkte,ähnliche artikel,verwandte produkte,auch gefallen,auch interessieren,kunden kauften auch," +
    "kauften auch,zusammen gekauft,zuletzt angesehen,passt dazu,dazu passt,passendes zubehör,unsere empfehlungen," +
    "wir empfehlen",
  otherPage:
    "=warenkorb,=ihr warenkorb,=dein warenkorb,=mein warenkorb,=einkaufswagen,=kasse,=merkzettel,=wunschliste," +
    "=mein konto,=startseite,=suche,=fehler,suchergebnis*,ergebnisse für",
  botCheck:
    "kein roboter,ein mensch sind,ein mensch bist,sind sie ein mensch,sicherheitsüberprüfung,sicherheitsabfrage," +
    "zugriff verweigert,ungewöhnlichen datenverkehr,browser wird überprüft,nur einen moment",
  waitingRoom: "warteraum,warteschlange,geschätzte wartezeit,voraussichtliche wartezeit",
  loading:
    "=wird geladen,=lädt,=laden,=bitte warten,javascript aktivieren,aktivieren sie javascript," +
    "javascript ist deaktiviert",
  age:
    "vor # sekunde*,vor # minute*,vor # min,vor # stunde*,vor # std,vor # tag*,vor # woche*,vor # monat*," +
    "vor einer stunde,vor einem tag,gerade eben,=heute,=gestern",
  views: "# aufrufe,# ansichten,# mal angesehen,# beobachter,# personen sehen,# besucher",
  code: "artikelnummer,artikel nr,artikelnr,art nr,artnr,produktnummer,bestellnummer,bestell nr,herstellernummer",
  brand: "marke,hersteller",
};

/** Dutch. */
export const nl: WordTable = {
  buy:
    "in winkelwagen*,in winkelmand*,in de winkelwagen,in de winkelmand,in het winkelmandje,in mijn winkelwagen*," +
    "in mijn winkelmand*,in mandje,in mijn mandje,aan winkelwagen toevoegen,aan winkelmand* toevoegen," +
    "toevoegen aan winkelwagen*,toevoegen aan winkelmand*,toevoegen aan mandje,voeg toe aan winkel*," +
    "voeg toe aan mandje,in winkeltas,in shoppingbag,kopen,nu kopen,koop nu,bestel nu,nu bestellen,direct bestellen," +
    "bod plaatsen,=bestellen,=bestel,=koop,=toevoegen,=voeg toe",
  choose:
    "kies maat,kies je maat,kies uw maat,kies een maat,selecteer maat,selecteer een maat,maat kiezen,kies een optie," +
    "opties selecteren,opties kiezen,selecteer opties,maak een keuze,kies een kleur",
  inStock:
    "op voorraad,in voorraad,voorradig,=beschikbaar,=leverbaar,=verkrijgbaar,direct leverbaar,direct beschikbaar," +
    "online beschikbaar,nu beschikbaar,uit voorraad leverbaar,beperkte voorraad,lage voorraad,voorraad laag," +
    "nog maar # stuk*,# beschikbaar,laatste stuks,bijna uitverkocht,klaar voor verzending,morgen in huis",
  soldOut:
    "uitverkocht,=verkocht,niet op voorraad,niet in voorraad,niet voorradig,geen voorraad,niet beschikbaar," +
    "niet leverbaar,niet verkrijgbaar,niet meer op voorraad,niet meer beschikbaar,niet meer leverbaar," +
    "niet meer verkrijgbaar,niet langer beschikbaar,onbeschikbaar,niet te bestellen,niet online beschikbaar," +
    "uitgeput",
  notYet:
    "binnenkort beschikbaar,binnenkort leverbaar,binnenkort verkrijgbaar,binnenkort weer,binnenkort op voorraad," +
    "=binnenkort,komt binnenkort,nog niet beschikbaar,nog niet leverbaar,nog niet verschenen,leverbaar vanaf #," +
    "beschikbaar vanaf #,verwacht op voorraad,houd mij op de hoogte,houd me op de hoogte,hou me op de hoogte," +
    "mail mij,mail me,laat het me weten,geef me een seintje,voorraadmelding",
  preOrder: "voorbestel*,voorverkoop,vooruitbestel*,vooraf bestellen",
  backOrder: "nabestelling,beschikbaar via nabestelling,nabesteld,op bestelling,nalevering",
  discontinued: "uit het assortiment,uit assortiment,niet meer in ons assortiment,uit productie,nooit meer leverbaar",
  pickUp:
    "afhalen,afhaling,ophalen,afhaalpunt,winkel,winkels,winkelvoorraad,filiaal,filialen,vestiging*,bouwmarkt," +
    "bezorging,postcode,afbeelding",
  condition: "als,wanneer,zodra,indien,zolang,tenzij,verberg*,toon,filter*,sommige,andere,vergelijkbare,mogelijk",
  not: "niet,niet meer,geen,nooit,binnenkort",

  price: "prijs,prijzen,onze prijs,jouw prijs,uw prijs,internetprijs,vraagprijs,bedrag,slechts,voor",
  current:
    "nu,nu voor,nu slechts,huidige prijs,huidige prijs is,nieuwe prijs,aanbiedingsprijs,aanbieding,actieprijs,actie," +
    "speciale prijs,verkoopprijs,kortingsprijs,uitverkoopprijs,saleprijs,promoprijs,afgeprijsd,prijs met korting," +
    "huidig bod",
  former:
    "=van,was,adviesprijs,adviesverkoopprijs,aanbevolen prijs,aanbevolen verkoopprijs,oude prijs,oorspronkelijk," +
    "oorspronkelijke prijs,oorspronkelijke prijs was,originele prijs,vorige prijs,van prijs,voorheen,catalogusprijs," +
    "meestal,in plaats van,i p v,ipv,nieuwprijs,winkelprijs",
  regular:
    "normale prijs,normaal,normaal gesproken,reguliere prijs,standaardprijs,standaard prijs,gewone prijs," +
    "gebruikelijke prijs",
  lowestBefore: "laagste prijs,afgelopen # dagen,laatste # dagen",
  from: "vanaf,al vanaf,vanafprijs,prijs vanaf,startbod",
  saving: "bespaar,bespaart,besparing,korting,voordeel,je voordeel",
  unitPrice: "eenheidsprijs,prijs per eenheid,kiloprijs,literprijs",
  per: "per",
  each: "per stuk,p st,stukprijs,stuksprijs,per paar,per verpakking,=stuk",
  instalment:
    "termijn,termijnen,gespreid betalen,betaal in #,achteraf betalen,renteloos,financiering,afbetaling,maandbedrag",
  member:
    "leden,ledenprijs,voor leden,memberprijs,klantenkaart,met code,met kortingscode,met de app,abonnement," +
    "nieuwe klanten",
  bulk: "vanaf # stuks,# voor,# of meer,staffelprijs,staffelkorting,bij aankoop van,bij afname van,bundel",
  used: "tweedehands,gebruikt,tweedekans,zo goed als nieuw,als nieuw,retourdeal,showmodel",
  delivery: "verzending,verzendkosten,bezorging,bezorgkosten,levering,leveringskosten,portokosten",
  extra:
    "statiegeld,leeggoed,borg,waarborg,toeslag,verwijderingsbijdrage,recyclingbijdrage,thuiskopieheffing,garantie," +
    "verzekering,montage,cadeaubon,tegoed,punten,t w v,ter waarde van,gratis verzending vanaf," +
    "gratis bezorging vanaf,boven,subtotaal,totaal,servicekosten",
  withTax:
    "incl btw,inc btw,incl # btw,inclusief btw,inclusief # btw,met btw,btw inbegrepen,btw incl,btw inclusief," +
    "inclusief belasting*,incl belasting*,belasting* inbegrepen",
  withoutTax:
    "excl btw,ex btw,exc btw,excl # btw,exclusief btw,exclusief # btw,zonder btw,btw excl,btw exclusief," +
    "btw niet inbegrepen,exclusief belasting*,excl belasting*,nettoprijs",
  perDay: "per dag,per nacht,dagelijks,=dag,=nacht",
  perWeek: "per week,wekelijks,=week",
  perMonth: "per maand,maandelijks,per mnd,p mnd,=maand,=mnd",
  perYear: "per jaar,jaarlijks,=jaar,=jr",

  signIn: "inloggen,aanmelden",
  signOut: "uitloggen,afmelden,ingelogd als",
  noResults: "geen resultaten,geen zoekresultaten,geen producten,geen artikelen,niets gevonden",
  notFound: "niet gevonden,bestaat niet,niet vinden,niet worden gevonden",
  related:
    "minder woorden,vergelijkbare resultaten,in de buurt," +
    "gerelateerde producten,vergelijkbare producten,vergelijkbare artikelen,anderen bekeken ook,anderen kochten ook," +
    "ook leuk,ook interessant,vaak samen gekocht,recent bekeken,laatst bekeken,aanbevolen voor jou," +
    "andere suggesties",
  otherPage:
    "=winkelwagen,=winkelmand,=winkelmandje,=je winkelwagen,=afrekenen,=verlanglijst,=mijn account,=zoeken,=fout," +
    "zoekresultaten,resultaten voor",
  botCheck:
    "geen robot,een mens bent,ben je een mens,toegang geweigerd,beveiligingscontrole,ongebruikelijk verkeer," +
    "even geduld",
  waitingRoom: "wachtrij,wachtruimte,geschatte wachttijd,wachtenden voor",
  loading:
    "=laden,=bezig met laden,=aan het laden,javascript inschakelen,schakel javascript in," +
    "javascript is uitgeschakeld",
  age: "geleden,zojuist,=vandaag,=gisteren,=eergisteren",
  views: "# keer bekeken,# x bekeken,# weergaven,# mensen bekijken",
  code: "artikelnummer,artikelnr,artikelcode,productcode,productnummer,art nr,referentie",
  brand: "merk,fabrikant",
};

/** Swedish. */
export const sv: WordTable = {
  buy:
    "lägg i varukorg*,lägg i kundvagn*,lägg i kundkorg*,lägg i korg*,lägg till i varukorg*,lägg till i kundvagn*," +
    "lägg till i kundkorg*,lägg till i korg*,lägg i shoppingbag*,lägg i shoppingväska*,köp,köp nu,köp online," +
    "beställ nu,lägg bud,=lägg till,=beställ,=handla",
  choose: "välj storlek,välj en storlek,välj färg,välj alternativ,välj ett alternativ,välj variant",
  inStock:
    "i lager,på lager,finns i lager,i webblager,finns online,=tillgänglig,=tillgängligt,tillgänglig online," +
    "lagervara,få kvar,fåtal kvar,# kvar,lågt lager,låg lagernivå,begränsat antal,nästan slut,snart slut," +
    "nästan slutsåld,redo att skickas,skickas omgående",
  soldOut:
    "slutsåld*,slutsålt,utsåld*,utsålt,=slut,=såld,slut i lager,slut på lager,slut i webblager,slut online," +
    "tillfälligt slut,är slut,ej i lager,inte i lager,ej på lager,inte på lager,ej tillgänglig*,inte tillgänglig*," +
    "otillgänglig*,inte längre tillgänglig*,går inte att köpa,ej beställningsbar",
  notYet:
    "kommer snart,snart i lager,snart tillgänglig*,snart tillbaka,åter i lager #,beräknas åter,väntas i lager," +
    "förväntas i lager,på väg in,ännu inte släppt,=bevaka,bevaka produkt*,meddela mig,mejla mig,maila mig",
  preOrder: "förbeställ*,förhandsbok*,förboka*,förhandsbeställ*,förköp",
  backOrder: "restnoter*,restorder,beställningsvara,tillgänglig på restorder,tillverkas på beställning",
  discontinued: "utgått,utgången,utgått ur sortiment*,säljs inte längre,tillverkas inte längre",
  pickUp: "hämta,hämtning,upphämtning,avhämtning,butik*,varuhus*,hemleverans,postnummer,bild",
  condition: "om,när,så länge,tills,dölj,visa endast,filtrera,vissa,andra,liknande",
  not: "inte,ej,inte längre,ingen,inga,snart",

  price: "pris,priser,vårt pris,ditt pris,webbpris,onlinepris,kontantpris,endast,bara,för",
  current:
    "nu,just nu,pris nu,nuvarande pris*,det nuvarande priset är,aktuellt pris,nytt pris,reapris,rea pris,rea," +
    "kampanjpris,kampanj,försäljningspris,specialpris,extrapris,erbjudande,nedsatt pris,sänkt pris,rabatterat pris",
  former:
    "tidigare,tidigare pris,tid pris,ursprungligt pris,ursprungliga pris*,det ursprungliga priset var,ursprungspris," +
    "ursprungligen,originalpris,gammalt pris,rek pris,rek,rek utpris,rekommenderat pris,cirkapris,listpris,förut," +
    "=före,=var,nypris,istället för",
  regular: "ordinarie pris,ordinarie,ord pris,=ord,normalpris,normalt pris,vanligt pris,standardpris",
  lowestBefore: "lägsta pris*,tidigare lägsta pris,senaste # dagar*,# dagars lägsta",
  from: "från,fr,pris från,utropspris",
  saving: "spara,du sparar,rabatt,besparing,sänkt med",
  unitPrice: "jämförpris,jämförelsepris,jfr pris,jmf pris,jfr,jmf,enhetspris,kilopris",
  per: "per",
  each: "per styck,per st,styckpris,per par,=st,=styck",
  instalment: "delbetal*,avbetalning,dela upp,räntefri*,månadskostnad,i # månader",
  member: "medlem*,medlemspris,klubbpris,kundklubb*,stammispris,med kod*,med rabattkod,prenumer*",
  bulk: "# för,köp #,vid köp av,# eller fler,mängdrabatt,paketpris",
  used: "begagna*,rekonditionera*,fyndvara,demoex,nyskick,öppnad förpackning",
  delivery: "frakt,fraktkostnad,fraktavgift,leverans,hemleverans,porto",
  extra:
    "pant,avgift*,kemikalieskatt,försäkring,garanti,montering,presentkort,bonus,poäng,värde,fri frakt över," +
    "fri frakt från,köp över,delsumma,totalt,summa",
  withTax: "inkl moms,ink moms,inkl # moms,inklusive moms,med moms,moms ingår,skatt* ingår,inklusive skatt,inkl skatt",
  withoutTax:
    "exkl moms,ex moms,exkl # moms,exklusive moms,utan moms,moms tillkommer,exklusive skatt,exkl skatt,nettopris",
  perDay: "per dag,per dygn,per natt,om dagen,=dag,=dygn,=natt",
  perWeek: "per vecka,i veckan,=vecka",
  perMonth: "per månad,per mån,i månaden,månadsvis,=månad,=mån",
  perYear: "per år,om året,årligen,=år",

  signIn: "logga in,inloggning",
  signOut: "logga ut,inloggad som",
  noResults: "inga resultat,inga träffar,inga produkter,inga sökresultat",
  notFound: "sidan hittades inte,kunde inte hittas,kan inte hittas,sidan finns inte,kunde inte hitta sidan",
  related:
    "färre sökord,liknande resultat,liknande annonser," +
    "relaterade produkter,liknande produkter,du kanske också gillar,du gillar kanske också,andra köpte," +
    "andra har även köpt,senast visade,rekommenderat för dig,vi rekommenderar",
  otherPage:
    "=varukorg,=din varukorg,=kundvagn,=kassa,=önskelista,=mitt konto,=mina sidor,=hem,=sök,sökresultat," +
    "resultat för",
  botCheck: "inte en robot,inte är en robot,är en människa,åtkomst nekad,säkerhetskontroll",
  waitingRoom: "väntrum,du står i kö,plats i kön,beräknad väntetid",
  loading: "=laddar,=läser in,=vänligen vänta,aktivera javascript",
  age: "minut* sedan,timm* sedan,tim sedan,dag* sedan,veck* sedan,månad* sedan,=idag,=i dag,=igår,=i går",
  views: "# visningar,# personer tittar,# besök,# bevakare",
  code: "artikelnummer,artikelnr,art nr,artnr,produktkod,produktnummer",
  brand: "varumärke,märke,tillverkare",
};

/** Danish. */
export const da: WordTable = {
  buy:
    "læg i kurv*,læg i indkøbskurv*,læg i indkøbsvogn*,læg i varekurv*,tilføj til kurv*,tilføj til indkøbskurv*," +
    "tilføj til indkøbsvogn*,tilføj i kurv*,føj til kurv*,føj til indkøbskurv*,put i kurv*,kom i kurv*,køb,køb nu," +
    "køb online,bestil nu,afgiv bud,=tilføj,=bestil",
  choose: "vælg størrelse,vælg en størrelse,vælg farve,vælg variant,vælg muligheder,vælg en mulighed",
  inStock:
    "på lager,på fjernlager,på weblager,=tilgængelig,tilgængelig online,lagervare,få tilbage,# tilbage," +
    "# stk tilbage,lav lagerbeholdning,klar til afsendelse,klar til levering,næsten udsolgt",
  soldOut:
    "udsolgt,=solgt,ikke på lager,ej på lager,ikke længere på lager,ikke tilgængelig*,utilgængelig*," +
    "ikke længere tilgængelig*,kan ikke købes,kan ikke bestilles,ikke til rådighed",
  notYet:
    "kommer snart,snart på lager,snart tilgængelig,forventes på lager,forventet på lager,på lager igen #," +
    "på vej hjem,endnu ikke udkommet,giv mig besked,få besked,send mig en mail,underret mig,skriv mig op",
  preOrder: "forudbestil*,forsalg,forhåndsbestil*",
  backOrder: "restordre,tilgængelig på restordre,bestillingsvare,skaffevare,på bestilling",
  discontinued: "udgået,sælges ikke længere,produceres ikke længere",
  pickUp: "afhent*,hent,butik*,varehus*,klik hent,postnummer,billede",
  condition: "hvis,når,så længe,indtil,skjul,vis kun,filtrer,nogle,andre,lignende",
  not: "ikke,ej,ikke længere,ingen,snart",

  price: "pris,priser,vores pris,din pris,onlinepris,webpris,kontantpris,kun,for",
  current:
    "nu,nu kun,nu pris,nupris,tilbud,tilbudspris,udsalg,udsalgspris,salgspris,kampagnepris,specialpris,særpris," +
    "aktuel pris,aktuelle pris,den aktuelle pris er,nuværende pris,ny pris,nedsat pris,rabatpris",
  former:
    "=før,førpris,før pris,pris før,tidligere,tidligere pris,oprindelig pris,oprindelige pris," +
    "den oprindelige pris var,oprindeligt,original pris,gammel pris,vejl,vejl pris,vejl udsalgspris,vejledende pris," +
    "vejledende udsalgspris,listepris,nypris,i stedet for",
  regular: "normalpris,normal pris,normalt,almindelig pris,alm pris,standardpris,ordinær pris",
  lowestBefore: "laveste pris,seneste # dage,sidste # dage",
  from: "fra,pris fra,priser fra,startbud",
  saving: "spar,du sparer,besparelse,rabat,nedsat med",
  unitPrice: "enhedspris,stykpris,kilopris,kg pris,literpris,pris pr enhed",
  per: "pr,per",
  each: "pr stk,per stk,pr styk,pr par,=stk",
  instalment: "afbetaling,delbetal*,ratebetaling,rater,rentefri*,finansiering,åop,i # måneder",
  member: "medlem*,medlemspris,klubpris,kundeklub*,med kode*,med rabatkode,app pris,abonnement",
  bulk: "# for,# stk for,køb #,ved køb af,ved # stk,mængderabat,pakkepris",
  used: "brugt,brugte,istandsat,demovare,demomodel,som ny,åbnet emballage",
  delivery: "fragt,levering,forsendelse,porto,leveringsomkostninger",
  extra:
    "pant,depositum,gebyr*,miljøbidrag,miljøtillæg,forsikring,garanti,montering,gavekort,bonus,point,værdi," +
    "fri fragt over,fri fragt fra,køb over,i alt,subtotal",
  withTax:
    "inkl moms,incl moms,inkl # moms,inklusive moms,inklusiv moms,med moms,m moms,moms inkluderet,inklusive skat*," +
    "inkl skat",
  withoutTax:
    "ekskl moms,eksl moms,eks moms,excl moms,ex moms,eksklusive moms,eksklusiv moms,uden moms,u moms,plus moms," +
    "ekskl skat,nettopris",
  perDay: "pr dag,per dag,om dagen,pr nat,pr døgn,=dag,=nat",
  perWeek: "pr uge,per uge,om ugen,ugentligt,=uge",
  perMonth: "pr måned,per måned,pr md,pr mdr,om måneden,månedligt,=måned,=md,=mdr",
  perYear: "pr år,per år,om året,årligt,=år",

  signIn: "log ind,log på",
  signOut: "log ud,log af,logget ind som",
  noResults: "ingen resultater,ingen produkter,ingen varer,ingen søgeresultater",
  notFound: "ikke fundet,siden findes ikke,kunne ikke findes,eksisterer ikke",
  related:
    "færre søgeord,lignende resultater,lignende annoncer," +
    "relaterede produkter,relaterede varer,lignende produkter,andre købte også,andre kunder købte,måske også lide," +
    "også være interesseret,senest sete,vi anbefaler",
  otherPage:
    "=kurv,=din kurv,=indkøbskurv,=din indkøbskurv,=kasse,=ønskeliste,=min konto,=forside,=søg,søgeresultat*," +
    "resultater for",
  botCheck: "ikke en robot,ikke er en robot,er et menneske,adgang nægtet,sikkerhedstjek",
  waitingRoom: "venteværelse,du er i kø,du er nu i kø,nummer i køen,forventet ventetid",
  loading: "=indlæser,=henter,=vent venligst,aktiver javascript",
  age: "minut* siden,time* siden,dag* siden,uge* siden,måned* siden,=i dag,=i går",
  views: "# visninger,set # gange,# personer kigger",
  code: "varenummer,varenr,produktnummer,produktkode,artikelnummer",
  brand: "mærke,varemærke,producent",
};

/** Norwegian. */
export const nb: WordTable = {
  buy:
    "legg i handlekurv*,legg i handlevogn*,legg i kurv*,legg til i handlekurv*,legg til i handlevogn*," +
    "legg til i kurv*,legg til handlekurv*,legg i handlepose*,legg i varekurv*,kjøp,kjøp nå,bestill nå,gi bud," +
    "=legg til,=bestill",
  choose: "velg størrelse,velg en størrelse,velg farge,velg variant,velg alternativ*,velg et alternativ",
  inStock:
    "på lager,på nettlager,på fjernlager,=tilgjengelig,tilgjengelig på nett,lagervare,få igjen,# igjen,# stk igjen," +
    "lav lagerbeholdning,klar til sending,nesten utsolgt",
  soldOut:
    "utsolgt,=solgt,=tomt,ikke på lager,ikke på nettlager,tomt på lager,tom på lager,tomt på nettlager," +
    "midlertidig tomt,ikke tilgjengelig*,utilgjengelig*,ikke lenger tilgjengelig*,ikke lenger på lager," +
    "kan ikke kjøpes,kan ikke bestilles",
  notYet:
    "kommer snart,snart på lager,snart tilgjengelig,forventet på lager,forventes på lager,ventes på lager," +
    "på vei inn,ikke lansert,varsle meg,gi meg beskjed,få beskjed,få varsel,send meg e post",
  preOrder: "forhåndsbestill*,forhåndssalg,forhåndskjøp",
  backOrder: "restordre,tilgjengelig på restordre,bestillingsvare,skaffevare,restnotert",
  discontinued: "utgått,selges ikke lenger,produseres ikke lenger,ute av sortiment*",
  pickUp: "hent,hente,henting,butikk*,varehus*,klikk hent,hjemlevering,postnummer,bilde",
  condition: "hvis,når,dersom,så lenge,inntil,skjul,vis kun,filtrer,noen,andre,lignende",
  not: "ikke,ikke lenger,ingen,snart",

  price: "pris,priser,vår pris,din pris,nettpris,kontantpris,prisantydning,kun,bare,for",
  current:
    "=nå,nå kun,nåpris,nå pris,nåværende pris,nåværende pris er,tilbud,tilbudspris,salg,salgspris,kampanje," +
    "kampanjepris,spesialpris,ny pris,nedsatt pris,rabattert pris",
  former:
    "=før,førpris,før pris,pris før,tidligere,tidligere pris,opprinnelig,opprinnelig pris,opprinnelig pris var," +
    "originalpris,gammel pris,veil,veil pris,veiledende pris,veiledende utsalgspris,listepris,nypris,i stedet for",
  regular: "vanlig pris,ordinær pris,ordinærpris,ord pris,normalpris,normal pris,normalt,standardpris",
  lowestBefore: "laveste pris,siste # dage*",
  from: "fra,pris fra,priser fra,startbud",
  saving: "spar,du sparer,besparelse,rabatt,avslag",
  unitPrice: "enhetspris,kilopris,literpris,sammenligningspris,pris per enhet",
  per: "per,pr",
  each: "per stk,pr stk,per stykk,stykkpris,per par,=stk",
  instalment: "delbetal*,avbetaling,avdrag,del opp,rentefri*,finansiering,eff rente,i # måneder",
  member: "medlem*,medlemspris,klubbpris,kundeklubb*,med kode*,med rabattkode,abonnement",
  bulk: "# for,kjøp #,ved kjøp av,# eller flere,mengderabatt,kvantumsrabatt,pakkepris",
  used: "brukt,brukte,demovare,b vare,som ny,utstillingsmodell,åpnet emballasje",
  delivery: "frakt,fraktkostnad*,levering,hjemlevering,porto",
  extra:
    "pant,depositum,gebyr*,miljøgebyr,miljøavgift,forsikring,garanti,montering,gavekort,bonus,poeng,verdi," +
    "fri frakt over,fri frakt fra,kjøp over,totalt,delsum,omregistrering",
  withTax:
    "inkl mva,ink mva,inkl # mva,inkludert mva,inklusive mva,inklusiv mva,med mva,m mva,mva inkludert,inkl moms," +
    "avgift* inkludert,inkludert avgift*",
  withoutTax:
    "eks mva,ekskl mva,eksl mva,ex mva,eksklusive mva,eksklusiv mva,ekskludert mva,uten mva,u mva," +
    "mva kommer i tillegg,eks moms,nettopris",
  perDay: "per dag,pr dag,om dagen,per natt,per døgn,=dag,=natt,=døgn",
  perWeek: "per uke,pr uke,i uken,ukentlig,=uke",
  perMonth: "per måned,pr måned,per mnd,pr mnd,i måneden,månedlig,=måned,=mnd",
  perYear: "per år,pr år,i året,årlig,=år",

  signIn: "logg inn,logg på,innlogging",
  signOut: "logg ut,logg av,logget inn som",
  noResults: "ingen resultater,ingen treff,ingen produkter,ingen søkeresultater",
  notFound: "ikke funnet,siden finnes ikke,fant ikke siden,finner ikke siden,eksisterer ikke",
  related:
    "færre søkeord,lignende treff,lignende annonser," +
    "relaterte produkter,lignende produkter,andre kjøpte også,kanskje også like,liker kanskje også,nylig sett," +
    "sist sett,anbefalt for deg,vi anbefaler",
  otherPage:
    "=handlekurv,=handlekurven din,=handlevogn,=kasse,=ønskeliste,=min konto,=min side,=hjem,=søk,søkeresultat*," +
    "resultater for",
  botCheck: "ikke en robot,ikke er en robot,er et menneske,tilgang nektet,sikkerhetssjekk",
  waitingRoom: "venterom,du står i kø,plass i køen,estimert ventetid",
  loading: "=laster,=laster inn,=vennligst vent,aktiver javascript",
  age: "minutt* siden,time* siden,dag* siden,uke* siden,måned* siden,=i dag,=i går",
  views: "# visninger,sett # ganger,# personer ser",
  code: "varenummer,varenr,artikkelnummer,artikkelnr,art nr,produktnummer,produktkode",
  brand: "merke,varemerke,merkevare,produsent",
};

/** Icelandic. */
export const is: WordTable = {
  buy:
    "setja í körfu*,bæta í körfu*,bæta við körfu*,bæta við í körfu*,setja vöru í körfu,bættu í körfu*," +
    "settu í körfu*,=í körfu,kaupa,kaupa núna,panta núna,=panta",
  choose: "veldu stærð,velja stærð,veldu lit,veldu kosti,veldu valkost*,velja valkost*",
  inStock: "á lager,til á lager,til í vefverslun,=til,=fáanlegt,=fáanleg,=í boði,fá eintök eftir,# eftir,lítið magn",
  soldOut:
    "uppselt,uppseld*,=selt,ekki til á lager,ekki á lager,=ekki til,ekki til í vefverslun,ekki fáanleg*,ófáanleg*," +
    "ekki í boði,ekki tiltæk*,búið á lager",
  notYet: "væntanleg*,kemur fljótlega,kemur bráðum,láta mig vita,láttu mig vita,látið mig vita,fá tilkynningu",
  preOrder: "forpanta,forpöntun,forsala,í forsölu",
  backOrder: "biðpöntun,sérpöntun,sérpanta*",
  discontinued: "hætt í sölu,hætt í framleiðslu,ekki lengur í sölu",
  pickUp: "sækja,sótt,verslun,verslunum,útibú*,heimsending",
  condition: "ef,þegar,meðan,fela,sía,svipaðar",
  not: "ekki,ekki lengur,engin,ekkert",

  price: "verð,okkar verð,þitt verð,netverð,vefverð,staðgreitt,staðgreiðsluverð,aðeins",
  current:
    "=nú,núna,verð nú,verð núna,tilboð,tilboðsverð,útsala,útsöluverð,söluverð,afsláttarverð,núverandi verð," +
    "nýtt verð,lækkað verð,sérverð",
  former:
    "áður,verð áður,fyrra verð,upprunalegt verð,upphaflegt verð,gamalt verð,listaverð,fullt verð,leiðbeinandi verð",
  regular: "venjulegt verð,almennt verð,hefðbundið verð,reglulegt verð",
  lowestBefore: "lægsta verð,síðustu # daga",
  from: "frá,verð frá",
  saving: "þú sparar,sparaðu,sparnaður,afsláttur",
  unitPrice: "einingarverð,einingaverð,kílóverð,lítraverð",
  per: "pr,per",
  each: "pr stk,stykkið,stykkjaverð,=stk",
  instalment: "raðgreiðsl*,greiðsludreifing,afborg*,vaxtalaus*,í # mánuði",
  member: "meðlim*,klúbbverð,vildarverð,með kóða*,áskrift",
  bulk: "# fyrir,magnafsláttur,# eða fleiri",
  used: "notað,notuð,notaður,sýningareintak,b vara",
  delivery: "sending,sendingarkostnaður,sendingargjald,heimsending",
  extra: "skilagjald,úrvinnslugjald,trygging,gjafabréf,punktar,samtals,frí sending yfir,verslað fyrir",
  withTax: "með vsk,m vsk,með virðisaukaskatti,vsk innifalinn,skattur innifalinn",
  withoutTax: "án vsk,án virðisaukaskatts,án skatts,auk vsk",
  perDay: "á dag,á nótt,=dag,=dagur,=nótt",
  perWeek: "á viku,vikulega,=viku,=vika",
  perMonth: "á mánuði,á mán,mánaðarlega,=mán,=mánuði",
  perYear: "á ári,árlega,=ár,=ári",

  signIn: "innskráning,skrá inn,skráðu þig inn",
  signOut: "útskráning,skrá út,útskrá",
  noResults: "engar niðurstöður,engar vörur,engin vara fannst,ekkert fannst",
  notFound: "fannst ekki,finnst ekki,síðan er ekki til",
  related: "tengdar vörur,svipaðar vörur,einnig líkað,einnig haft áhuga,nýlega skoðað,við mælum með",
  otherPage: "=karfa,=karfan þín,=karfan mín,=óskalisti,=mínar síður,=forsíða,=leit,leitarniðurstöður",
  botCheck: "ekki vélmenni,sért manneskja,aðgangi hafnað",
  waitingRoom: "þú ert í biðröð,þú ert í röð,áætlaður biðtími",
  loading: "=hleður,=hleð,=augnablik,virkja javascript",
  age: "mínút* síðan,klukkustund* síðan,dögum síðan,fyrir # dögum,fyrir # mínút*,=í dag,=í gær",
  views: "# flettingar,# skoðanir,skoðað # sinnum",
  code: "vörunúmer,vörunr,vnr",
  brand: "vörumerki,framleiðandi",
};
