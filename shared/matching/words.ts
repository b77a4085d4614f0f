import { foldedName } from "../values/measures.ts";

/** What tells the variants of a product apart. Each line is one meaning, and its first word stands for the others. */
const TRAITS = {
  colour: [
    "black blk schwarz schwarze schwarzer noir noire negro negra nero nera zwart zwarte preto preta czarny czarne czarna svart musta černá černý fekete negru siyah черный черная черные чорний μαύρο أسود 黒 黑 ブラック 블랙",
    "white wht weiß weiße weißer blanc blanche blanco blanca bianco bianca wit witte branco branca biały białe biała vit hvid hvit valkoinen bílá bílý fehér alb beyaz белый белая белые білий λευκό أبيض 白 ホワイト 화이트",
    "grey gray gry grau gris grigio grijs cinza cinzento szary szare šedá gri серый серая charcoal anthracite anthrazit graphite グレー 灰 그레이",
    "silver slv silber argent plata plateado argento zilver prata srebrny серебристый シルバー 银 실버",
    "gold golden doré dorado oro goud dourado złoty złote золотой ゴールド 골드",
    "red rot rote rouge rojo roja rosso rossa rood vermelho czerwony czerwone röd rød červená kırmızı красный красная crimson burgundy κόκκινο أحمر 赤 红 レッド 레드",
    "blue blu blau blaue bleu bleue azul blauw niebieski niebieskie blå modrá mavi синий синяя голубой navy marine marino granatowy μπλε أزرق 青 蓝 ブルー 블루",
    "green grn grün gruen vert verte verde groen zielony zielone grön grøn zelená yeşil зеленый зеленая أخضر 緑 绿 グリーン 그린",
    "yellow ylw gelb jaune amarillo giallo geel amarelo żółty żółte gul sarı желтый 黄 イエロー 옐로우",
    "orange naranja arancione arancio oranje laranja pomarańczowy оранжевый オレンジ",
    "pink pnk rosa rose roze różowy różowe pembe розовый ピンク 핑크",
    "purple violet violett lila violeta morado viola paars roxo fioletowy фиолетовый 紫 パープル",
    "brown brn marron marrone bruin castanho brązowy brun коричневый ブラウン",
    "beige beżowy бежевый ベージュ",
    "turquoise türkis turquesa turchese teal",
    "cyan",
    "magenta",
    "khaki",
    "ivory",
  ],
  wearer: [
    "men mens man male gents gent herren herrenuhr homme hommes hombre hombres uomo heren homem masculino męskie męski męska herr erkek мужские мужской мужская メンズ 男",
    "women womens woman wmns female ladies lady damen damenuhr femme femmes mujer donna dames mulher feminino damskie damski damska kadın bayan женские женский женская レディース 女",
    "kids kid youths child children childrens junior jr youth boys girls kinder kinderen enfant enfants niño niños niña bambino bambini ragazzo dziecięce dzieci детские детский キッズ",
  ],
  flavour: [
    "vanilla vanille vainilla vaniglia",
    "chocolate choc schokolade schoko chocolat cioccolato",
    "strawberry erdbeere fraise fresa fragola",
    "raspberry himbeere framboise",
    "cherry kirsche cerise cereza",
    "lemon zitrone citron limón limone",
    "lime limette",
    "mint minze menthe menta peppermint",
    "caramel karamell",
    "hazelnut haselnuss noisette",
    "almond mandel amande",
    "coconut kokos",
    "peach pfirsich",
    "mango",
    "banana banane",
    "ginger ingwer",
    "garlic knoblauch",
    "chilli chili",
    "honey honig miel",
    "lavender lavendel",
    "chicken huhn poulet pollo",
    "beef rind boeuf",
    "salmon lachs saumon",
    "lamb lamm",
  ],
  /** What sort of thing it is, which one name says and another takes for granted. */
  kind: [
    "watch watches wristwatch uhr uhren armbanduhr montre reloj orologio horloge relógio zegarek часы 腕時計",
    "shoes shoe trainers sneakers schuhe chaussures zapatillas zapatos scarpe scarpa schoenen buty obuwie кроссовки",
    "camera kamera cámara fotocamera aparat фотоаппарат カメラ",
    "lens objektiv objectif objetivo obiettivo obiektyw объектив レンズ",
    "phone smartphone handy téléphone teléfono смартфон",
    "laptop notebook ноутбук",
    "tv television fernseher téléviseur televisor телевизор",
    "headphones kopfhörer casque auriculares cuffie наушники",
    "printer drucker imprimante impresora stampante принтер",
    "processor cpu prozessor processeur procesador",
    "motherboard mainboard",
    "beer bier bière cerveza birra piwo пиво",
    "wine wein vin vino wijn вино",
    "whisky whiskey",
    "biscuits biscuit cookies kekse",
    "cereal cereals",
    "can dose canette lata lattina",
    "bottle flasche bouteille botella bottiglia",
  ],
  /** Another model of the same family, or another recipe. */
  edition: [
    ..."pro max plus mini ultra lite se fe xl slim air nano premium deluxe elite oled super ti ii iii iv".split(" "),
    ..."zero diet light organic unsalted smoked wholemeal skimmed semi sensitive intense".split(" "),
    "decaf decaffeinated entkoffeiniert décaféiné descafeinado",
    "left links gauche",
    "right rechts droite",
  ],
  condition: [
    "used refurbished refurb renewed reconditioned remanufactured preowned secondhand openbox gebraucht generalüberholt bware occasion reconditionné reacondicionado usado ricondizionato usato tweedehands używany восстановленный 中古 整備済 二手 중고",
    "tester sample",
  ],
  /** More than the product. */
  set: ["bundle set kit combo giftset coffret zestaw набор комплект セット 套装 세트"],
  /** Less than the product: what is bought for it. */
  accessory: [
    "case cover sleeve pouch hülle schutzhülle tasche coque étui housse funda custodia hoes hoesje чехол ケース カバー 保护壳 케이스",
    "protector schutzfolie panzerglas フィルム",
    "charger ladegerät chargeur cargador caricabatterie oplader",
    "strap armband correa cinturino ремешок",
    "mount holder bracket stand halterung soporte",
    "refill refills nachfüller nachfüllpack recharge recambio ricarica 詰め替え",
    "replacement spare compatible fits ersatz kompatibel compatibile",
    "filter filters filtre filtro",
    "lid deckel couvercle",
    "battery batteries akku batterie batería",
    "cable kabel cavo",
    "adapter adaptor adaptateur adaptador",
  ],
};

export type Trait = keyof typeof TRAITS;

const wordsOf = (line: string): string[] => line.split(" ").map(foldedName);

export const MEANINGS = new Map(
  Object.entries(TRAITS).flatMap(([trait, lines]) =>
    lines
      .map(wordsOf)
      .flatMap((words) => words.map((word) => [word, { trait: trait as Trait, word: words[0] as string }] as const)),
  ),
);

export const saysUsed = (name: string): boolean =>
  wordsOf(name.replaceAll("-", "").replace(/\P{L}+/gu, " ")).some((word) => MEANINGS.get(word)?.word === "used");

/** What follows one of these is what the product is for. */
export const FOR = new Set(wordsOf("for für fuer pour para per voor dla для fits compatible"));

/** What a shop says of itself beside a product's name. */
export const SHOP_WORDS = new Set(
  wordsOf(
    "buy online shop store sale price prices offer offers cheap shipping delivery com www kaufen günstig preis " +
      "acheter prix comprar precio ofertas comprare prezzo kopen prijs prijzen sklep купить 通販",
  ),
);

/** Words that tell no product from another. */
export const FILLERS = new Set([
  ...FOR,
  ...SHOP_WORDS,
  ...wordsOf(
    "the and with of in on at by to from und mit der die das von et avec de du la le les en con y el di da del met van " +
      "new neu official genuine size größe gr taille talla taglia maat colour color farbe ean upc",
  ),
]);

/** Words that any maker's product may have in its name. */
export const GENERIC = new Set(
  wordsOf(
    "classic basic original standard essential cotton wool leather wooden glass ceramic steel large small medium",
  ),
);

/** Clothes' sizes, by their spellings. */
export const SIZES = new Map(
  [
    "xxs 2xs",
    "xs xsmall",
    "s small sml",
    "m medium med",
    "l large lrg",
    "xl xlarge",
    "xxl 2xl xxlarge",
    "xxxl 3xl",
    "xxxxl 4xl",
    "single",
    "double",
    "king kingsize",
    "queen",
  ].flatMap((line) => line.split(" ").map((word, _, [size = ""]) => [word, size] as const)),
);

/** A number after one of these is a size. */
export const SIZE_LABELS = wordsOf(
  "size sz größe groesse gr taille pointure talla taglia maat rozmiar размер uk us eu",
);
