import type { WordTable } from "./table.ts";

export const fi: WordTable = {
  buy:
    "lisää ostoskoriin,lisää koriin,ostoskoriin,lisää ostoskärryyn,lisää kärryyn,lisää ostoskassiin," +
    "siirrä ostoskoriin,laita koriin,lisää tilaukseen,osta nyt,osta heti,osta tuote,osta verkosta,tilaa nyt," +
    "tilaa tuote,tee huuto,=koriin,=osta,=tilaa,=lisää",
  choose: "valitse koko,valitse väri,valitse vaihtoeh*,valitse malli,valitse ensin,valitse asetukset,tee valinta",
  inStock:
    "varastossa,varastossamme,=saatavilla,=saatavana,=saatavissa,heti saatavilla,saatavilla heti,saatavilla nyt," +
    "saatavilla verkosta,saatavilla verkkokaupa*,heti toimitettavissa,toimitettavissa heti,heti lähetettävissä," +
    "lähetetään tänään,vain # jäljellä,# kpl jäljellä,vähän jäljellä,muutama jäljellä,viimeiset kappaleet," +
    "varasto vähissä,=varastotuote",
  soldOut:
    "loppuunmyyty,loppuun myyty,myyty loppuun,=myyty,=loppu,=loppunut,varasto loppu,loppu varastosta," +
    "loppunut varastosta,varastosta loppu*,tilapäisesti loppu*,väliaikaisesti loppu*,tuote loppu*,tuote on loppu*," +
    "loppu verkosta,loppu verkkokaupasta,ei varastossa,ei ole varastossa,ei saatavilla,ei saatavana,ei saatavissa," +
    "ei ole saatavilla,ei ole saatavana,ei enää saatavilla,ei ole enää saatavilla,ei ole tällä hetkellä saatavilla," +
    "ei tällä hetkellä saatavilla,ei tilattavissa,ei myynnissä,=ei käytettävissä",
  notYet:
    "tulossa pian,=tulossa,tulossa varastoon,tulossa myyntiin,lisää tulossa,pian saatavilla,saatavilla pian," +
    "saapuu varastoon,ei vielä saatavilla,ilmoita minulle,ilmoita kun,tilaa saapumisilmoitus," +
    "tilaa saatavuusilmoitus,liity odotuslistalle",
  preOrder: "ennakkotila*,tilaa ennakkoon,ennakkomyyn*,varaa ennakkoon",
  backOrder: "jälkitoimit*,tilaustuote,vain jälkitoimituksena,saatavilla tilauksesta,valmistetaan tilauksesta",
  discontinued: "poistunut valikoima*,poistunut myynnistä,poistunut tuote,valmistus lopetettu,myynti päättynyt",
  pickUp: "nouto*,noudettavissa,nouda,myymäl*,tavaratalo*,toimipiste*,kotiinkuljetu*,alueellasi",
  condition: "jos,kun,kunnes,mikäli,niin kauan kuin,piilota,näytä vain,suodata,jotkin,muut",
  not: "ei,ei ole,ei enää,eivät,pian",

  price: "hinta,hinnat,hintamme,hintasi,verkkohinta,nettihinta,myyntihinta,hintaan,hintapyyntö,vain",
  current:
    "nyt,nyt vain,hinta nyt,alennushinta,alehinta,ale hinta,=ale,alennettu hinta,tarjous,tarjoushinta," +
    "kampanjahinta,erikoishinta,nykyinen hinta,nykyinen hinta on,uusi hinta,poistohinta,alennusmyynti",
  former:
    "ennen,oli,aiemmin,aikaisemmin,alkuperäinen hinta,alkuperäinen hinta oli,alkuperäinen,vanha hinta,aiempi hinta," +
    "edellinen hinta,ovh,suositushinta,suos hinta,ohjehinta,ohjevähittäishinta,listahinta",
  regular: "normaalihinta,normaali hinta,norm,norm hinta,normaalisti,tavallinen hinta,perushinta,ilman korttia",
  lowestBefore: "alin hinta,# päivän alin*,# päivän alin hinta,# pv alin hinta,viimeisen # päivän,edellisen # päivän",
  from: "alkaen,alk,hinta alkaen,hinnat alkaen,lähtöhinta",
  saving: "säästä,säästät,säästö,alennus,alennusta",
  unitPrice: "yksikköhinta,vertailuhinta,kilohinta,litrahinta,neliöhinta,metrihinta",
  per: "per,kohti,kohden",
  each: "=kpl,per kpl,kappalehinta,=kappale,=pari",
  instalment: "osamaksu*,kuukausierä*,erissä,# erässä,rahoitu*,maksuaika*,koroton*,todellinen vuosikorko",
  member:
    "jäsenhinta,jäsenille,jäsenetu,kanta asiak*,klubihinta,etukortilla,kortilla,koodilla,alennuskoodilla," +
    "sovelluksessa,kestotilau*",
  bulk: "osta #,vähintään # kpl,määräalennu*,paljousalennu*,tukkuhinta,pakettihinta",
  used: "käytetty,käytettynä,kunnostettu,tehdashuollettu,asiakaspalautus,avattu pakkaus",
  delivery: "toimitus,toimituskulu*,toimitusmaksu*,postikulu*,rahti,kotiinkuljetus",
  extra:
    "pantti,pantin,panttia,bonus*,pistettä,lahjakort*,lisäturva,vakuutus,asennus,käsittelymaksu,välisumma,yhteensä," +
    "yli,tilauksiin",
  withTax:
    "sis alv,sisältää alv*,sis arvonlisäveron,sisältää arvonlisäveron,sisältää veron,sisältää verot,sis verot," +
    "verollinen,verollinen hinta,veroineen,alv mukaan lukien,verot sisältyvät,alv sisältyy",
  withoutTax:
    "alv 0,alv0,ilman alv*,ilman arvonlisäveroa,ilman veroa,ilman veroja,veroton,veroton hinta,ei sis alv," +
    "ei sisällä alv*,arvonlisäveroton,nettohinta",
  perDay: "päivässä,per päivä,vuorokaudessa,=päivä,=pv,=vrk,=yö",
  perWeek: "viikossa,per viikko,=viikko,=vko,=vk",
  perMonth: "kuukaudessa,kuussa,per kuukausi,kuukausittain,kuukausimaksu,=kk,=kuukausi",
  perYear: "vuodessa,per vuosi,vuosittain,vuosimaksu,=vuosi",

  signIn: "kirjaudu,kirjaudu sisään,sisäänkirjautuminen",
  signOut: "kirjaudu ulos,uloskirjautuminen",
  noResults: "ei tuloksia,ei hakutuloksia,ei tuotteita,tuotteita ei löytynyt,ei tuottanut tuloksia",
  notFound: "sivua ei löy*,tuotetta ei löy*,ei ole olemassa",
  related:
    "samankaltaiset tulokset,samankaltaisia ilmoituksia," +
    "saatat myös pitää,saatat pitää myös,tutustu myös,liittyvät tuotteet,samankaltai*,muut ostivat,viimeksi katso*," +
    "suosittelemme,sinua saattaisi kiinnostaa",
  otherPage: "=ostoskori,=kassa,=toivelista,=oma tili,=etusivu,=haku,=virhe,hakutulokset",
  botCheck: "en ole robotti,oletko robotti,että olet ihminen,tarkistetaan selainta,pääsy estetty",
  waitingRoom: "olet jonossa,olet nyt jonossa,odotushuone,paikkasi jonossa,arvioitu odotusaika",
  loading: "=ladataan,=odota hetki,ladataan tuotteita,ota javascript käyttöön",
  age: "minuuttia sitten,tuntia sitten,päivää sitten,viikkoa sitten,juuri nyt,=tänään,=eilen",
  views: "# katselua,# katselukertaa,katsottu # kertaa,# näyttökertaa",
  code: "tuotenumero,tuotekoodi,tuotetunnus,tuotenro,nimikenumero",
  brand: "tuotemerkki,merkki,valmistaja,brändi",
};

export const et: WordTable = {
  buy:
    "lisa ostukorvi,lisa korvi,lisa ostukärusse,pane ostukorvi,pane korvi,lisa tellimusse,osta kohe,osta nüüd," +
    "telli kohe,=ostukorvi,=osta,=ostan,=telli,=lisa",
  choose: "vali suurus,valige suurus,vali värv,valige värv,vali variant,tee valik",
  inStock:
    "laos,laos olemas,=saadaval,=olemas,kohe saadaval,kohe olemas,e poes saadaval,saadaval e poes,ainult # alles," +
    "# tk alles,viimased tooted,viimane toode",
  soldOut:
    "läbi müüdud,läbimüüdud,välja müüdud,väljamüüdud,=müüdud,=otsas,laost otsas,laost läbi,hetkel otsas," +
    "ajutiselt otsas,toode on otsas,pole laos,ei ole laos,laos pole,pole saadaval,ei ole saadaval," +
    "pole hetkel saadaval,ei ole hetkel saadaval,pole enam saadaval,ei ole enam saadaval,mitte saadaval," +
    "=kättesaamatu",
  notYet:
    "peagi saadaval,varsti saadaval,peagi tulekul,varsti tulekul,=tulekul,peagi müügil,saabumas,saabub lattu," +
    "teavita mind,anna teada kui,soovin teavitust",
  preOrder: "eeltelli*,ettetelli*,eelmüük,eelmüügis",
  backOrder: "järeltelli*,saadaval järeltellimisel,=tellimisel,=tellitav,tellimustoode",
  discontinued: "tootmine lõpetatud,müügilt eemaldatud,müük lõppenud",
  pickUp: "kauplus*,esindus*,salongis,tulen ise järele,järeletul*,pakiautomaa*",
  condition: "kui,kuni,juhul,peida,näita ainult,filtreeri",
  not: "ei,ei ole,pole,mitte,peagi,varsti",

  price: "hind,hinnad,meie hind,sinu hind,e poe hind,veebihind,müügihind,ainult,vaid",
  current:
    "soodushind,kampaaniahind,erihind,pakkumishind,praegune hind,praegune hind on,uus hind,lõpphind,nüüd,praegu," +
    "allahinnatud",
  former:
    "algne hind,algne hind oli,alghind,vana hind,endine hind,eelmine hind,enne,varem,soovituslik hind," +
    "soovituslik jaehind",
  regular: "tavahind,tavaline hind,täishind,põhihind,tavaliselt",
  lowestBefore: "# päeva madalaim hind,# päeva soodsaim hind,viimase # päeva,madalaim hind",
  from: "alates,hind alates,hinnad alates",
  saving: "säästad,säästa,sääst,võidad,hinnavõit,allahindlus,soodustus",
  unitPrice: "ühikuhind,ühiku hind,kilohind,liitrihind",
  per: "kohta",
  each: "=tk,tükihind,tüki kohta",
  instalment: "järelmaks*,kuumakse*,osamakse*,maksa # osas,maksa hiljem,liising*,intress*",
  member: "kliendihind,püsikliendi*,kliendikaardi*,liikmehind,klubihind,sooduskoodiga,koodiga",
  bulk: "osta #,ostes #,alates # tk,hulgihind,kogusesoodustus",
  used: "kasutatud,taastatud,uuendatud,avatud pakend*,vähekasutatud",
  delivery: "tarne,tarnetasu,transport,saatekulu*,kohaletoimetami*,postikulu*",
  extra: "pant,pandi*,tagatisraha,boonus*,kinkekaart,lisagarantii,kindlustus,paigaldus,vahesumma,kokku",
  withTax:
    "koos käibemaksuga,käibemaksuga,km ga,koos km,sisaldab käibemaksu,sisaldab km,sis km,koos maksudega,maksudega",
  withoutTax:
    "käibemaksuta,ilma käibemaksuta,km ta,ilma km,lisandub käibemaks,lisandub km,ei sisalda käibemaksu,maksudeta," +
    "netohind",
  perDay: "päevas,ööpäevas,=päev,=ööpäev",
  perWeek: "nädalas,=nädal",
  perMonth: "kuus,kuutasu,igakuiselt,=kuu",
  perYear: "aastas,aastatasu,=aasta",

  signIn: "logi sisse,logige sisse,sisene,sisselogimine",
  signOut: "logi välja,logige välja,välju",
  noResults: "tulemusi ei leitud,tooteid ei leitud,tulemused puuduvad,ei andnud tulemusi",
  notFound: "lehte ei leitud,lehekülge ei leitud,toodet ei leitud,ei eksisteeri",
  related: "seotud tooted,sarnased tooted,sulle võib meeldida,viimati vaadatud,soovitame,teised ostsid",
  otherPage: "=ostukorv,=kassa,=soovinimekiri,=minu konto,=avaleht,=otsing,otsingu tulemused,otsingutulemused",
  botCheck: "ma ei ole robot,ma pole robot,et olete inimene,juurdepääs keelatud",
  waitingRoom: "oled järjekorras,olete järjekorras,ooteruum,eeldatav ooteaeg",
  loading: "=laadimine,=laadin,=palun oota,=palun oodake,luba javascript",
  age: "minutit tagasi,tundi tagasi,päeva tagasi,=täna,=eile",
  views: "# vaatamist,vaadatud # korda,vaatamisi #",
  code: "tootekood,toote kood,artikli number,artiklikood",
  brand: "kaubamärk,tootja,bränd",
};

export const hu: WordTable = {
  buy:
    "kosárba,kosárba teszem,kosárba rakom,kosárba helyez*,hozzáadás a kosárhoz,kosárhoz ad*,add a kosárhoz," +
    "megveszem,megvásárolom,megrendelem,vásárlás most,vásárolj most,vásároljon most,vedd meg most," +
    "azonnali vásárlás,licitálok,=vásárlás,=megrendelés,=hozzáadás",
  choose:
    "válassz méretet,válasszon méretet,méret kiválasztása,válassz színt,válasszon színt,opciók választása," +
    "válassz egy lehetőséget,kérjük válasszon",
  inStock:
    "raktáron,készleten,=elérhető,=kapható,=rendelhető,azonnal elérhető,azonnal szállítható,azonnal vihető," +
    "online elérhető,raktárról,utolsó darab*,utolsó # db,már csak # db,csak # maradt,alacsony készlet," +
    "korlátozott készlet",
  soldOut:
    "elfogyott,kifogyott,=eladva,=elkelt,nincs raktáron,nincs készleten,készlethiány,nem elérhető,nem érhető el," +
    "nem kapható,nem rendelhető,nem vásárolható,nem megvásárolható,nem áll rendelkezésre,nincs több raktáron," +
    "raktáron nincs,elérhetetlen",
  notYet:
    "=hamarosan,hamarosan érkezik,hamarosan elérhető,hamarosan kapható,hamarosan raktáron,hamarosan készleten," +
    "beérkezés alatt,várható beérkezés,még nem elérhető,értesítést kérek,kérek értesítést,értesíts*,értesítés ha",
  preOrder: "előrendel*,előjegyez*,előjegyzés",
  backOrder: "utánrendel*,rendelésre,beszerzés alatt,megrendelésre készül",
  discontinued: "megszűnt termék,kifutott,már nem forgalmaz*,gyártása megszűnt,=megszűnt",
  pickUp: "üzlet*,áruház*,boltban,személyes átvétel,átvehető,szaküzlet*,csomagpont*",
  condition: "ha,amint,amíg,amennyiben,esetén,elrejt*,szűrés,szűrő",
  not: "nem,nincs,nincsen,már nem,hamarosan",

  price: "ár,ára,árak,árunk,online ár,internetes ár,webshop ár,vételár,eladási ár,fogyasztói ár,csak",
  current:
    "akciós ár,akciós,akció,kedvezményes ár,jelenlegi ár,aktuális ár,új ár,különleges ár,speciális ár,promóciós ár," +
    "csökkentett ár,leárazott ár,=most,most csak",
  former:
    "eredeti ár,eredetileg,régi ár,korábbi ár,előző ár,helyett,listaár,lista ár,ajánlott fogyasztói ár,ajánlott ár," +
    "borító ár,kiadói ár",
  regular: "normál ár,normálár,szokásos ár,rendes ár,alapár,teljes ár,általános ár",
  lowestBefore: "elmúlt # nap*,előző # nap*,utolsó # nap*,legalacsonyabb ár*,# napos legalacsonyabb ár",
  from: "ft tól,=tól,kezdő ár,induló ár,kikiáltási ár",
  saving: "megtakarítás,megtakarít*,kedvezmény,spórol*,árengedmény",
  unitPrice: "egységár,egységára,kilónkénti ár,literenkénti ár",
  per: "per",
  each: "=db,=darab,darabár,darabonként",
  instalment: "részlet,részletre,részletfizetés*,havi részlet*,törlesztő*,áruhitel*,thm,önerő,kamatmentes",
  member: "klubár,klub ár,klubtag*,törzsvásárló*,hűségkártyá*,tagoknak,kuponnal,kuponkóddal,kóddal,alkalmazásban",
  bulk: "# db tól,# darabtól,# db esetén,# db vásárlása esetén,mennyiségi kedvezmény,nagyker ár,csomagár",
  used: "használt,felújított,bontott,csomagolássérült,újszerű",
  delivery: "szállítás,szállítási,kiszállítás,házhozszállítás,postaköltség",
  extra:
    "betétdíj,visszaváltási díj,kaució,hűségpont*,pontot,utalvány,garancia,biztosítás,utánvét*,részösszeg,összesen," +
    "felett",
  withTax:
    "bruttó,bruttó ár,áfával,áfá val,áfával együtt,áfás ár,tartalmazza az áfát,az áfát tartalmaz*,áfát tartalmaz*," +
    "adóval,adóval együtt,tartalmazza az adót",
  withoutTax:
    "nettó,nettó ár,áfa nélkül*,=áfa,plusz áfa,adó nélkül,adók nélkül,nem tartalmazza az áfát," +
    "az áfát nem tartalmaz*",
  perDay: "naponta,napi díj,éjszakánként,=nap,=éj",
  perWeek: "hetente,heti díj,=hét",
  perMonth: "havonta,havi,havidíj,=hó,=hónap",
  perYear: "évente,éves díj,=év",

  signIn: "bejelentkezés,belépés,jelentkezz be,jelentkezzen be",
  signOut: "kijelentkezés,kilépés",
  noResults: "nincs találat,nincsenek termékek,nem található termék,nem találtunk",
  notFound: "nem található,nem létezik",
  related:
    "hasonló találatok,hasonló hirdetések," +
    "kapcsolódó termékek,hasonló termékek,ajánlott termékek,ezek is érdekelhet*,ez is tetszhet,mások ezt," +
    "utoljára megtekintett,legutóbb megtekintett",
  otherPage: "=kosár,=pénztár,=kívánságlista,=fiókom,=főoldal,=keresés,=hiba,keresési eredmény*,keresési találatok",
  botCheck: "nem vagyok robot,hogy ön ember,hogy nem robot,böngésző ellenőrzése,hozzáférés megtagadva",
  waitingRoom: "virtuális váró*,sorban áll*,becsült várakozási idő",
  loading: "=betöltés,=kérjük várjon,termékek betöltése,engedélyezze a javascript*",
  age: "# perce,# órája,# napja,# hete,ezelőtt,=ma,=tegnap",
  views: "# megtekintés,megtekintések #,# alkalommal megtekintve,# ember nézi",
  code: "cikkszám,termékkód,termékazonosító,gyártói cikkszám",
  brand: "márka,gyártó",
};

export const lt: WordTable = {
  buy:
    "į krepšelį,įdėti į krepšelį,pridėti į krepšelį,dėti į krepšelį,pridėti prie krepšelio,į pirkinių krepšelį," +
    "į krepšį,pirkti dabar,pirk dabar,pirkite dabar,užsakyti dabar,=pirkti,=užsakyti,=pridėti",
  choose: "pasirinkite dydį,pasirinkti dydį,pasirinkite spalvą,pasirinkti savybes,pasirinkite variantą",
  inStock:
    "sandėlyje,yra sandėlyje,turime sandėlyje,=turime,=yra,yra prekyboje,=prieinama,galima įsigyti,liko #," +
    "liko tik #,paskutinė prekė,paskutinės prekės,mažas likutis",
  soldOut:
    "išparduot*,=parduota,neturime,nebeturime,nėra sandėlyje,sandėlyje nėra,neturime sandėlyje,sandėlyje neturime," +
    "nėra prekyboje,prekės nėra,šiuo metu nėra,laikinai nėra,nėra likučio,nėra atsargų,neprieinam*,nepasiekiama," +
    "=nėra",
  notYet:
    "=netrukus,=greitai,netrukus prekyboje,netrukus turėsime,greitai turėsime,jau greitai,laukiama papildymo," +
    "pranešti kai,praneškite kai,praneškite man,informuokite mane,gauti pranešimą",
  preOrder: "išankstinis užsakymas,išankstinė prekyba,užsakyti iš anksto,išankstiniam užsakymui",
  backOrder: "pagal užsakymą,užsakoma prekė,galima užsakyti,=užsakoma",
  discontinued: "nebegaminam*,nebeparduodam*,nebeprekiaujam*,gamyba nutraukta",
  pickUp: "atsiėmim*,atsiimti,atsiimkite,parduotuvėse,fizinėje parduotuvėje,salone,salonuose,paštomat*",
  condition: "jei,jeigu,kai,kol,slėpti,rodyti tik,filtruoti",
  not: "ne,nėra,nebėra,netrukus",

  price: "kaina,kainos,mūsų kaina,jūsų kaina,kaina internetu,pardavimo kaina,tik",
  current:
    "akcijos kaina,akcinė kaina,akcija,kaina su nuolaida,speciali kaina,dabartinė kaina,nauja kaina," +
    "išpardavimo kaina,sumažinta kaina,galutinė kaina,dabar",
  former:
    "sena kaina,senoji kaina,pradinė kaina,ankstesnė kaina,originali kaina,buvusi kaina,buvo,anksčiau," +
    "rekomenduojama kaina,kaina be nuolaidos",
  regular: "įprasta kaina,įprastinė kaina,reguliari kaina,standartinė kaina,bazinė kaina,įprastai",
  lowestBefore: "mažiausia kaina per,žemiausia kaina per,# dienų mažiausia kaina,mažiausia # d*,paskutines # d*",
  from: "nuo,kaina nuo",
  saving: "sutaup*,nuolaida,taupote",
  unitPrice: "vieneto kaina,kilogramo kaina,litro kaina",
  per: "už",
  each: "=vnt,už vnt,už vienetą",
  instalment: "išsimokėtinai,lizing*,mėnesio įmoka,įmoka,dalimis,be pabrangimo",
  member: "lojalumo,su kortele,nariams,nario kaina,klubo kaina,su kodu,programėlėje",
  bulk: "perkant #,perkant bent,nuo # vnt,didmeninė kaina",
  used: "naudota,naudotas,atnaujintas,pažeista pakuotė",
  delivery: "pristatym*,siuntim*,siuntos kaina",
  extra: "užstatas,depozitas,tara,taškai,taškų,dovanų kuponas,garantija,draudimas,tarpinė suma,iš viso",
  withTax: "su pvm,įskaitant pvm,įsk pvm,pvm įskaičiuotas,su mokesčiais,mokesčiai įskaičiuoti,įskaitant mokesčius",
  withoutTax: "be pvm,neįskaitant pvm,plius pvm,pvm neįskaičiuotas,be mokesčių",
  perDay: "per dieną,per parą,=diena,=dienai,=parai",
  perWeek: "per savaitę,=sav,=savaitei",
  perMonth: "per mėnesį,per mėn,kas mėnesį,=mėn,=mėnesiui",
  perYear: "per metus,kasmet,=metams,=metus",

  signIn: "prisijungti,prisijunkite,prisijungimas",
  signOut: "atsijungti,atsijunkite",
  noResults: "rezultatų nerasta,prekių nerasta,produktų nerasta,nieko nerasta,nėra rezultatų",
  notFound: "puslapis nerastas,prekė nerasta,neegzistuoja",
  related:
    "panašios prekės,panašūs produktai,susijusios prekės,jums gali patikti,jums taip pat gali patikti," +
    "rekomenduojame,peržiūrėtos prekės,kartu perka",
  otherPage: "=krepšelis,=prekių krepšelis,=apmokėjimas,=mano paskyra,=pradžia,=paieška,=klaida,paieškos rezultatai",
  botCheck: "nesu robotas,kad esate žmogus,tikrinama naršyklė,prieiga uždrausta",
  waitingRoom: "esate eilėje,laukimo kambarys,vieta eilėje",
  loading: "=kraunama,=įkeliama,=palaukite,įjunkite javascript",
  age: "prieš # min*,prieš # val*,prieš # d*,=šiandien,=vakar",
  views: "# peržiūr*,peržiūrėjo #,peržiūros #",
  code: "prekės kodas,produkto kodas,=kodas,artikulas",
  brand: "prekės ženklas,prekinis ženklas,gamintojas",
};

export const lv: WordTable = {
  buy:
    "pievienot grozam,ielikt grozā,likt grozā,ievietot grozā,pievienot iepirkumu grozam,pievienot pirkumu grozam," +
    "pirkt tagad,pērc tagad,nopirkt tagad,pasūtīt tagad,=grozā,=pirkt,=nopirkt,=pasūtīt,=pievienot,=iegādāties",
  choose: "izvēlieties izmēru,izvēlies izmēru,izvēlēties izmēru,izvēlieties krāsu,izvēlieties variantu",
  inStock:
    "noliktavā,ir noliktavā,=pieejams,=pieejama,ir pieejams,prece ir pieejama,pieejams uzreiz,ir uz vietas," +
    "ir pārdošanā,ir krājumā,atlikuši tikai #,atlicis #,pēdējā prece,pēdējās preces",
  soldOut:
    "izpārdot*,=pārdots,nav noliktavā,noliktavā nav,nav pieejam*,nav pieejams noliktavā,vairs nav pieejam*," +
    "nepieejam*,nav pārdošanā,nav krājumā,nav uz vietas,prece beigusies,=beidzies",
  notYet:
    "=drīzumā,drīzumā pieejam*,drīz būs pieejam*,drīzumā pārdošanā,gaidāms,vēl nav pieejam*,paziņot man," +
    "paziņojiet man,paziņot kad,informēt mani",
  preOrder: "priekšpasūt*,iepriekšpasūt*,iepriekšpārdošan*,iepriekšēja pasūtīšana",
  backOrder: "pēc pasūtījuma,uz pasūtījumu,pieejams pēc pasūtījuma,pasūtāms",
  discontinued: "vairs neražo,vairs netiek ražot*,ražošana pārtraukta,izņemts no pārdošanas",
  pickUp: "veikalā,veikalos,saņemšan*,salonā,pakomāt*",
  condition: "ja,kad,kamēr,līdz,paslēpt,rādīt tikai,filtrēt",
  not: "nav,vairs nav,ne,drīzumā",

  price: "cena,cenas,mūsu cena,jūsu cena,interneta cena,e veikala cena,pārdošanas cena,tikai",
  current:
    "akcijas cena,akcija,cena ar atlaidi,atlaides cena,īpašā cena,īpaša cena,speciālā cena,pašreizējā cena," +
    "jaunā cena,izpārdošanas cena,gala cena,tagad",
  former: "vecā cena,sākotnējā cena,iepriekšējā cena,oriģinālā cena,bija,iepriekš,ieteicamā cena,cena bez atlaides",
  regular: "parastā cena,standarta cena,regulārā cena,pamatcena,pilna cena",
  lowestBefore: "# dienu zemākā cena,zemākā cena,pēdējo # dienu,pēdējās # dienās",
  from: "sākot no,cena no,=no",
  saving: "ietaup*,atlaide",
  unitPrice: "vienības cena,cena par vienību,kilograma cena",
  per: "par",
  each: "=gab,=gb,par gab*",
  instalment: "līzing*,nomaks*,ikmēneša maksājums,pirmā iemaksa,maksā daļās,kredīt*",
  member: "ar karti,klienta cena,lojalitātes,biedriem,kluba cena,ar kodu,lietotnē",
  bulk: "pērkot #,pērkot vismaz,no # gab,vairumcena,vairumtirdzniecības cena",
  used: "lietots,lietota,mazlietot*,atjaunots,bojāts iepakojums",
  delivery: "piegād*,sūtīšana,pasta izdevumi",
  extra: "depozīt*,drošības nauda,punkti,dāvanu karte,garantija,apdrošināšana,starpsumma,kopā",
  withTax: "ar pvn,ieskaitot pvn,iesk pvn,t sk pvn,pvn iekļauts,iekļauts pvn,ar nodokli,ar nodokļiem,nodokļi iekļauti",
  withoutTax: "bez pvn,neieskaitot pvn,plus pvn,pvn nav iekļauts,bez nodokļa,bez nodokļiem",
  perDay: "dienā,par dienu,diennaktī,=diena",
  perWeek: "nedēļā,par nedēļu,=ned",
  perMonth: "mēnesī,par mēnesi,ik mēnesi,=mēn",
  perYear: "gadā,par gadu,=gads",

  signIn: "ienākt,pieslēgties,ielogoties,autorizēties,pierakstīties",
  signOut: "iziet,izlogoties,atslēgties,izrakstīties",
  noResults: "nav rezultātu,nekas netika atrasts,nekas nav atrasts,preces nav atrastas",
  notFound: "lapa nav atrasta,lapa netika atrasta,prece nav atrasta,neeksistē",
  related:
    "līdzīgas preces,līdzīgi produkti,saistītie produkti,saistītās preces,jums varētu patikt,nesen skatīt*,iesakām",
  otherPage: "=grozs,=iepirkumu grozs,=mans konts,=sākums,=meklēšana,=kļūda,meklēšanas rezultāti",
  botCheck: "neesmu robots,ka esat cilvēks,piekļuve liegta",
  waitingRoom: "esat rindā,vieta rindā,uzgaidāmā telpa",
  loading: "=ielādē,=notiek ielāde,=lūdzu uzgaidiet,iespējojiet javascript",
  age: "pirms # min*,pirms # stund*,pirms # dien*,=šodien,=vakar",
  views: "# skatījum*,skatījumi #,skatīts # reizes",
  code: "preces kods,produkta kods,artikuls,=kods",
  brand: "zīmols,ražotājs",
};

export const el: WordTable = {
  buy:
    "προσθήκη στο καλάθι,στο καλάθι,προσθέστε στο καλάθι,πρόσθεσε στο καλάθι,προσθήκη στην τσάντα,αγορά τώρα," +
    "αγοράστε τώρα,αγόρασε τώρα,αγοράστε το τώρα,αγόρασέ το,άμεση αγορά,παραγγείλετε τώρα,=το θέλω,=αγορά,=προσθήκη",
  choose: "επιλέξτε μέγεθος,επίλεξε μέγεθος,επιλογή μεγέθους,διάλεξε μέγεθος,επιλέξτε χρώμα,κάντε μία επιλογή,=επιλογή",
  inStock:
    "σε απόθεμα,=διαθέσιμο,=διαθέσιμη,άμεσα διαθέσιμ*,άμεση διαθεσιμότητα,άμεση παραλαβή,άμεση αποστολή," +
    "άμεση παράδοση,ετοιμοπαράδοτ*,σε στοκ,περιορισμένη διαθεσιμότητα,περιορισμένο απόθεμα,χαμηλό απόθεμα," +
    "τελευταία τεμάχια,τελευταία κομμάτια,τελευταίο τεμάχιο,απομένουν μόνο #,μόνο # απομένουν," +
    "παράδοση 1 έως 3 ημέρες",
  soldOut:
    "εξαντλήθηκε,εξαντλημέν*,έχει εξαντληθεί,εκτός αποθέματος,χωρίς απόθεμα,μη διαθέσιμ*,δεν είναι διαθέσιμ*," +
    "δεν είναι πλέον διαθέσιμ*,δεν υπάρχει απόθεμα,δεν υπάρχει σε απόθεμα,δεν διατίθεται,σε έλλειψη," +
    "προσωρινή έλλειψη,=πουλήθηκε,=πωλήθηκε,ξεπούλησε",
  notYet:
    "αναμένεται,σύντομα διαθέσιμ*,διαθέσιμο σύντομα,έρχεται σύντομα,σύντομα κοντά σας,προσεχώς,ειδοποιήστε με," +
    "ειδοποίησέ με,ενημερώστε με,ενημέρωσέ με,λίστα αναμονής",
  preOrder: "προπαραγγ*,προ παραγγελία,προπώληση",
  backOrder: "κατόπιν παραγγελίας,διαθέσιμο κατόπιν παραγγελίας,με παραγγελία,κατά παραγγελία",
  discontinued: "καταργήθηκε,καταργημέν*,εκτός παραγωγής,εκτός κυκλοφορίας",
  pickUp: "κατάστημα,καταστήματα,καταστημάτων,παραλαβή από,σημείο παραλαβής,περιοχή σας",
  condition: "αν,εάν,όταν,μόλις,εφόσον,μέχρι,σε περίπτωση,απόκρυψη,φίλτρ*",
  not: "δεν,μη,όχι,χωρίς,σύντομα",

  price: "τιμή,τιμές,η τιμή μας,τιμή eshop,τιμή internet,κόστος,μόνο",
  current:
    "τώρα,τιμή προσφοράς,προσφορά,τιμή έκπτωσης,τιμή με έκπτωση,εκπτωτική τιμή,ειδική τιμή,τρέχουσα τιμή," +
    "η τρέχουσα τιμή είναι,νέα τιμή,τελική τιμή,μειωμένη τιμή,τιμή πώλησης",
  former:
    "αρχική τιμή,αρχική,αρχικά,παλιά τιμή,παλαιά τιμή,προηγούμενη τιμή,ήταν,πριν,αντί,τιμή καταλόγου," +
    "προτεινόμενη λιανική*,προτεινόμενη λιανική τιμή,προτεινόμενη τιμή,π λ τ,πλτ,τιμή εκδότη",
  regular: "κανονική τιμή,κανονικά,συνήθης τιμή,τιμή λιανικής",
  lowestBefore: "χαμηλότερη τιμή,τελευταίων # ημερών,τελευταίες # ημέρες,τιμή # ημερών",
  from: "από,τιμή από,ξεκινά από,τιμή εκκίνησης",
  saving: "κερδίζετε,κερδίζεις,κέρδος,όφελος,έκπτωση,εξοικονομ*",
  unitPrice: "τιμή μονάδας,τιμή μονάδος,τιμή κιλού,τιμή λίτρου",
  per: "ανά",
  each: "=τεμ,=τμχ,=τεμάχιο,ανά τεμάχιο,το τεμάχιο,έκαστο",
  instalment: "δόσεις,δόση,άτοκ*,χρηματοδότηση,προκαταβολή",
  member: "τιμή μέλους,για μέλη,με κάρτα μέλους,με κουπόνι,με κωδικό,με τον κωδικό,συνδρομητ*",
  bulk: "# τεμάχια και άνω,από # τεμ*,χονδρική*,αγόρασε #,τιμή πακέτου",
  used: "μεταχειρισμέν*,ανακατασκευασμέν*,εκθεσιακ*,ανοιγμένη συσκευασία",
  delivery: "μεταφορικά,έξοδα αποστολής,κόστος αποστολής,αποστολή,παράδοση",
  extra:
    "αντικαταβολή,εγγύηση,ασφάλιση,εγκατάσταση,πόντοι,πόντους,δωροκάρτα,δωροεπιταγή,τέλος ανακύκλωσης,σύνολο," +
    "υποσύνολο,άνω των",
  withTax:
    "με φπα,με φ π α,συμπ φπα,συμπεριλαμβανομένου φπα,συμπεριλαμβανομένου του φπα,περιλαμβάνει φπα," +
    "συμπεριλαμβάνεται φπα,περιλαμβάνεται φπα,περιλαμβάνουν φπα,με φόρο,ο φόρος συμπεριλαμβάνεται," +
    "οι φόροι συμπεριλαμβάνονται",
  withoutTax:
    "χωρίς φπα,χωρίς φ π α,προ φπα,πλέον φπα,άνευ φπα,συν φπα,δεν περιλαμβάνει φπα,χωρίς φόρο,προ φόρων," +
    "καθαρή τιμή,καθαρή αξία",
  perDay: "ανά ημέρα,την ημέρα,ανά διανυκτέρευση,=ημέρα",
  perWeek: "ανά εβδομάδα,την εβδομάδα,=εβδομάδα",
  perMonth: "ανά μήνα,το μήνα,τον μήνα,μηνιαίως,=μήνα,=μήνας",
  perYear: "ανά έτος,το χρόνο,τον χρόνο,ετησίως,=έτος",

  signIn: "=σύνδεση,=είσοδος,συνδεθείτε,συνδέσου",
  signOut: "αποσύνδεση,=έξοδος",
  noResults: "δεν βρέθηκαν,κανένα αποτέλεσμα,δεν υπάρχουν προϊόντα,δεν βρέθηκε κανένα προϊόν",
  notFound: "δεν βρέθηκε,δε βρέθηκε,η σελίδα δεν υπάρχει",
  related:
    "σχετικά προϊόντα,παρόμοια προϊόντα,μπορεί επίσης να σας αρέσει,μπορεί να σας ενδιαφέρ*,είδατε πρόσφατα," +
    "δείτε επίσης,αγόρασαν επίσης,σας προτείνουμε",
  otherPage:
    "=καλάθι,=καλάθι αγορών,=το καλάθι σας,=ταμείο,=αγαπημένα,=ο λογαριασμός μου,=αναζήτηση,αποτελέσματα αναζήτησης",
  botCheck: "δεν είμαι ρομπότ,ότι είστε άνθρωπος,έλεγχος ασφαλείας,δεν επιτρέπεται η πρόσβαση",
  waitingRoom: "αίθουσα αναμονής,είστε στην ουρά,σειρά αναμονής,εκτιμώμενος χρόνος αναμονής",
  loading: "=φόρτωση,=παρακαλώ περιμένετε,ενεργοποιήστε τη javascript",
  age: "πριν # λεπτά,πριν # ώρες,πριν # ημέρες,πριν από #,=σήμερα,=χθες",
  views: "# προβολές,προβολές #,# επισκέψεις",
  code: "κωδικός προϊόντος,κωδικός είδους,=κωδικός,κωδ",
  brand: "μάρκα,κατασκευαστής,εταιρεία",
};

export const sq: WordTable = {
  buy:
    "shto në shportë,shtoje në shportë,shtoni në shportë,shto te shporta,shtoje te shporta,vendos në shportë," +
    "shto në karrocë,bli tani,blej tani,bleje tani,blini tani,porosit tani,=bli,=blej,=bleje,=porosit,=shto",
  choose: "zgjidh madhësinë,zgjidhni madhësinë,zgjidh masën,zgjidh ngjyrën,përzgjidhni mundësi,zgjidhni opsion*",
  inStock:
    "në stok,ka stok,në gjendje,ka gjendje,në magazinë,=në dispozicion,=i disponueshëm,=e disponueshme," +
    "vetëm # të mbetura",
  soldOut:
    "nuk ka stok,s ka stok,pa stok,jashtë stokut,jashtë stoku,nuk ka në stok,nuk është në stok,jo në stok," +
    "nuk ka gjendje,s ka gjendje,pa gjendje,nuk është në gjendje,=e shitur,=i shitur,=u shit,=mbaruar,ka mbaruar," +
    "padisponuesh*,nuk është në dispozicion,nuk është i disponueshëm,nuk disponohet",
  notYet: "së shpejti,vjen së shpejti,më njofto,më njoftoni,njoftomë",
  preOrder: "paraporosi*,para porosi*,porosit paraprakisht",
  backOrder: "me porosi,vetëm me porosi,porosi e prapambetur",
  discontinued: "nuk prodhohet më,jashtë prodhimit,nuk shitet më",
  pickUp: "në dyqan,dyqanet,tërheqje,pika e shitjes",
  condition: "nëse,kur,derisa,në rast,fshih,filtro",
  not: "nuk,jo,pa,s ka",

  price: "çmimi,çmim,çmimet,çmimi ynë,vetëm",
  current:
    "tani,çmimi aktual,çmimi i tanishëm,çmimi i tanishëm është,çmimi i ri,çmimi me zbritje,çmimi në ofertë," +
    "çmim special,çmimi i shitjes,ofertë",
  former:
    "çmimi i vjetër,çmimi origjinal,çmimi fillestar,çmimi i mëparshëm,çmimi fillestar qe,ishte,më parë," +
    "çmimi i rekomanduar",
  regular: "çmimi i rregullt,çmim i rregullt,çmimi normal,çmimi standard",
  lowestBefore: "çmimi më i ulët,# ditët e fundit",
  from: "nga,duke filluar nga,fillon nga",
  saving: "kurse,kurseni,ju kurseni,zbritje,ulje",
  unitPrice: "çmimi për njësi,çmimi i njësisë",
  per: "për",
  each: "=copë,për copë,=copa",
  instalment: "këste,kësti,me këste,pa interes,financim",
  member: "për anëtarët,me kartë anëtarësie,kartë besnikërie,me kod,me kupon",
  bulk: "me shumicë,çmimi i shumicës,bli #",
  used: "i përdorur,e përdorur,rinovuar,dorë e dytë",
  delivery: "transport*,dërges*,posta",
  extra: "garanci*,depozitë,pikë,kartë dhuratë,tarifë,nëntotali,totali,gjithsej",
  withTax: "me tvsh,përfshirë tvsh*,tvsh e përfshirë,përfshin tvsh*,me taksa,taksat e përfshira",
  withoutTax: "pa tvsh,plus tvsh,pa përfshirë tvsh*,nuk përfshin tvsh*,pa taksa",
  perDay: "në ditë,për natë,=ditë,=nata",
  perWeek: "në javë,për javë,=javë",
  perMonth: "në muaj,për muaj,mujore,=muaj",
  perYear: "në vit,për vit,vjetore,=vit",

  signIn: "hyr,kyçu,identifikohu",
  signOut: "=dil,çkyçu,shkyçu",
  noResults: "asnjë rezultat,nuk ka rezultate,nuk u gjet asnjë,s u gjetën produkte",
  notFound: "nuk u gjet,nuk ekziston",
  related: "produkte të ngjashme,produkte të lidhura,mund t ju pëlqej*,shikuar së fundmi,të rekomanduara",
  otherPage: "=shporta,=shporta ime,=arka,=llogaria ime,=kreu,=ballina,rezultatet e kërkimit",
  botCheck: "nuk jam robot,që jeni njeri,qasja u refuzua",
  waitingRoom: "dhoma e pritjes,jeni në radhë,koha e pritjes",
  loading: "=duke u ngarkuar,=po ngarkohet,=ju lutemi prisni,aktivizoni javascript",
  age: "minuta më parë,orë më parë,ditë më parë,=sot,=dje",
  views: "# shikime,shikime #,# vizita",
  code: "kodi i produktit,kodi i artikullit,=kodi",
  brand: "marka,prodhuesi,brendi",
};

export const tr: WordTable = {
  buy:
    "sepete ekle,sepete ekleyin,sepetime ekle,sepetine ekle,sepete at,çantaya ekle,alışveriş sepetine ekle," +
    "satın al,satın alın,hemen al,şimdi al,hemen satın al,şimdi satın al,sipariş ver,teklif ver,=ekle",
  choose:
    "beden seç*,bedeninizi seçin,renk seç*,numara seç*,seçenekleri seç*,bir seçim yapın,seçim yapınız,lütfen seçin*",
  inStock:
    "stokta,stokta var,stoklarda,stokta mevcut,stok var,stoktan teslim,=mevcut,=var,=satışta,son # ürün,son # adet," +
    "# adet kaldı,son ürün,tükenmek üzere,tükeniyor,sınırlı stok,düşük stok,aynı gün kargo,hemen teslim",
  soldOut:
    "tükendi,tükenmiştir,stokta yok,stok yok,stoklarda yok,stok dışı,stokta kalmadı,stokta kalmamıştır," +
    "stokta bulunm*,stoklarımızda bulunmamaktadır,stokta mevcut değil*,stokta değil,mevcut değil*,satışta değil*," +
    "satışa kapalı,temin edilem*,=satıldı,=kullanılamıyor,=kullanım dışı,ilan yayında değil*",
  notYet:
    "=yakında,çok yakında,yakında stokta,yakında stoklarda,yakında satışta,gelince haber ver*,stoğa gelince," +
    "stoğa girince,stoklara gelince,bana haber ver*,beni bilgilendir*,stok alarmı",
  preOrder: "ön sipariş*,önsipariş*,ön satış*",
  backOrder: "sipariş üzerine,siparişe özel,siparişle üretil*,tedarik sürecinde",
  discontinued: "üretimden kalk*,üretimi durdurul*,satıştan kaldırıl*,artık üretilm*",
  pickUp: "mağaza*,şube*,gel al,teslim al*,bölgenizde",
  condition: "eğer,ise,durumunda,halinde,olduğunda,geldiğinde,gizle,filtrele,sadece stok*",
  not: "değil,değildir,yok,yoktur,yakında",

  price: "fiyat,fiyatı,fiyatımız,satış fiyatı,internet fiyatı,peşin fiyat*,peşin,tek çekim,tutar,sadece,yalnızca",
  current:
    "indirimli fiyat*,indirimli,kampanyalı fiyat*,kampanya fiyatı,özel fiyat,fırsat fiyatı,yeni fiyat,güncel fiyat," +
    "şu andaki fiyat,şu anki fiyat,mevcut fiyat,internete özel fiyat,sepette,şimdi",
  former:
    "eski fiyat*,önceki fiyat*,orijinal fiyat*,ilk fiyat*,liste fiyatı,piyasa fiyatı,etiket fiyatı," +
    "tavsiye edilen fiyat,tavsiye edilen satış fiyatı,indirimsiz fiyat*,yerine",
  regular: "normal fiyat*,standart fiyat*,normal satış fiyatı,düzenli fiyat",
  lowestBefore: "son # günün en düşük*,son # günün en düşük fiyatı,# günün en düşük fiyatı,son # gün*",
  from: "başlayan,başlayan fiyat*,başlangıç fiyatı,itibaren",
  saving: "indirim,kazancınız,kazanç,tasarruf*",
  unitPrice: "birim fiyat*,kg fiyatı,kilo fiyatı,litre fiyatı",
  per: "başına",
  each: "=adet,adet fiyatı,tanesi,adedi",
  instalment: "taksit*,peşin fiyatına,vade farksız,aylık ödeme,alışveriş kredisi,# ay vade*,başlayan taksit*",
  member:
    "üyelere özel,üye fiyatı,kart ile,kartla,kartlı fiyat*,kuponla,kupon ile,koduyla,uygulamaya özel,ilk sipariş*," +
    "havale*,eft",
  bulk: "# adet ve üzeri,# al # öde,toptan,çok al az öde,koli fiyatı,birlikte al",
  used: "ikinci el,2 el,yenilenmiş,kullanılmış,teşhir,kutusu açık,diğer satıcılar",
  delivery: "kargo,kargo ücreti,teslimat*,nakliye,gönderim",
  extra:
    "depozito,puan*,hediye çeki,kupon,ek garanti,sigorta,kurulum,montaj,hizmet bedeli,ara toplam,toplam,ve üzeri," +
    "aidat",
  withTax: "kdv dahil*,kdv li,kdvli,kdv ile,vergi dahil*,vergiler dahil*,tüm vergiler dahil",
  withoutTax: "kdv hariç*,kdv siz,kdvsiz,=kdv,artı kdv,kdv dahil değil*,vergi hariç*,vergiler hariç*,vergisiz",
  perDay: "günlük,günde,gecelik,=gün,=gece",
  perWeek: "haftalık,haftada,=hafta",
  perMonth: "aylık,ayda,=ay",
  perYear: "yıllık,yılda,=yıl",

  signIn: "giriş yap*,üye girişi,oturum aç*,=giriş",
  signOut: "çıkış yap*,oturumu kapat*,güvenli çıkış,=çıkış",
  noResults: "sonuç bulunamadı,sonuç yok,eşleşen ürün bulunamadı,hiçbir ürün bulunamadı,ürün bulunmamaktadır",
  notFound: "sayfa bulunamadı,ürün bulunamadı,sayfayı bulamadık,sayfa mevcut değil,sayfaya ulaşılamıyor",
  related:
    "benzer sonuçlar,benzer ilanlar," +
    "benzer ürünler,ilgili ürünler,önerilen ürünler,ilginizi çekebil*,beğenebil*,birlikte alınan*," +
    "son görüntülenen*,son gezdik*,çok satanlar",
  otherPage:
    "=sepet,=sepetim,=sepetiniz,=ödeme,=favorilerim,=hesabım,=ana sayfa,=anasayfa,=arama,=hata,arama sonuçları",
  botCheck: "robot değilim,robot olmadığınızı,insan olduğunuzu,tarayıcınız kontrol,güvenlik kontrolü,erişim engellendi",
  waitingRoom: "bekleme odası,sıradasınız,sıraya alındınız,tahmini bekleme süresi",
  loading: "=yükleniyor,=lütfen bekleyin,=lütfen bekleyiniz,javascript i etkinleştir*",
  age: "dakika önce,saat önce,gün önce,hafta önce,ay önce,az önce,=bugün,=dün",
  views: "# görüntülenme,# görüntüleme,# kez görüntülendi,# kişi inceliyor,# kişi görüntüledi,# kişinin sepetinde",
  code: "ürün kodu,stok kodu,ürün no,model kodu,ilan no",
  brand: "marka,üretici",
};

export const eu: WordTable = {
  buy:
    "saskira gehitu,gehitu saskira,saskian sartu,sartu saskian,gehitu orgara,orgara gehitu,gehitu gurdira," +
    "erosi orain,orain erosi,=saskira,=saskiratu,=erosi,=gehitu",
  choose: "aukeratu neurria,aukeratu tamaina,aukeratu kolorea,hautatu aukerak,aukeratu aukera bat",
  inStock:
    "stockean,stock ean,=eskuragarri,=erabilgarri,=salgai,izakinak daude,eskuragarri dago,# eskuragarri," +
    "azken unitateak,azken aleak",
  soldOut:
    "agortuta,agortua,agortu da,=salduta,stockik gabe,stockik ez,ez dago stockean,ez dago stockik,izakinik gabe," +
    "ez dago izakinik,ez dago eskuragarri,ez dago erabilgarri,ez dago salgai,stocketik kanpo",
  notYet: "=laster,laster eskuragarri,laster salgai,abisatu,jakinarazi niri",
  preOrder: "aurresalmenta*,aurre eskaera,aurretik eskatu,aurrez erosi",
  backOrder: "eskaripean,eskaeraren arabera,enkarguz",
  discontinued: "deskatalogatu*,katalogotik kanpo",
  pickUp: "dendan,dendetan,dendan jaso,bilketa",
  condition: "baldin,bada,dagoenean,arte,ezkutatu,iragazi",
  not: "ez,ez dago,gabe,laster",

  price: "prezioa,prezio,salneurria,gure prezioa,soilik",
  current:
    "orain,eskaintza,eskaintza prezioa,prezio berezia,uneko prezioa,oraingo prezioa,egungo prezioa,prezio berria," +
    "prezio beheratua",
  former: "lehen,aurreko prezioa,jatorrizko prezioa,prezio zaharra,gomendatutako prezioa",
  regular: "ohiko prezioa,prezio arrunta,prezio normala",
  lowestBefore: "azken # egunetako,prezio baxuena,preziorik baxuena",
  from: "tik aurrera,hasierako prezioa,gutxieneko prezioa",
  saving: "aurreztu,aurrezkia,deskontua,beherapena",
  unitPrice: "unitateko prezioa,kiloko prezioa,litroko prezioa",
  per: "bakoitzeko",
  each: "=unitatea,=alea,bakoitza",
  instalment: "epeka,epetan,kuota,finantzaketa,interesik gabe",
  member: "bazkide*,harpidedun*,txartelarekin,kodearekin",
  bulk: "handizka,# unitatetik aurrera,erosi #",
  used: "erabilia,bigarren eskuko*,berritua",
  delivery: "bidalketa*,garraio*,entrega",
  extra: "fidantza,bermea,puntu,opari txartela,azpitotala,guztira",
  withTax: "bez barne,bez a barne,beza barne,bezarekin,bez arekin,zergak barne",
  withoutTax: "bez gabe,bezik gabe,bez ik gabe,bez kanpo,zergarik gabe,zergak kanpo",
  perDay: "eguneko,gaueko,=egun,=eguna",
  perWeek: "asteko,astero,=aste,=astea",
  perMonth: "hilean,hileko,hilero,=hil,=hilabete",
  perYear: "urtean,urteko,urtero,=urte",

  signIn: "hasi saioa,saioa hasi,=sartu",
  signOut: "itxi saioa,saioa itxi,amaitu saioa,=irten",
  noResults: "ez dago emaitzarik,emaitzarik ez,ez da produkturik aurkitu",
  notFound: "ez da aurkitu,ezin izan da aurkitu,ez da existitzen",
  related: "antzeko produktuak,erlazionatutako produktuak,lotutako produktuak,gustatuko zaizu",
  otherPage: "=saskia,=nire saskia,=nire kontua,=hasiera,=bilatu,bilaketaren emaitzak",
  botCheck: "ez naiz robota,gizakia zarela,sarbidea ukatuta",
  waitingRoom: "itxarongela,ilaran zaude,itxaron denbora",
  loading: "=kargatzen,=itxaron mesedez,gaitu javascript",
  age: "duela #,=gaur,=atzo",
  views: "# ikustaldi,# bisita,# aldiz ikusia",
  code: "erreferentzia,produktu kodea,produktuaren kodea",
  brand: "marka,fabrikatzailea,ekoizlea",
};
