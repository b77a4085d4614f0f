import type { Item } from "../../shared/matching/match.ts";

/** A line is two items with " <> " between them. An item is its name, or "name # brand # model". The brands are made up. */
function pairs(lines: string): [Item, Item][] {
  const itemOf = (text = ""): Item => {
    const [name = "", brand, model] = text.split("#").map((part) => part.trim());
    return { name, brand, model };
  };
  return lines
    .trim()
    .split("\n")
    .map((line) => line.split(" <> "))
    .map(([left, right]) => [itemOf(left), itemOf(right)]);
}

/** One product, beyond doubt. */
export const SURE = pairs(`
Fizzo Cola 6 x 330 ml <> Fizzo Cola 6x0,33l
Harlow Baked Beans 415g <> HARLOW BAKED BEANS 415 G
Baked Beans in Tomato Sauce 200g # Pellam <> Pellam Baked Beans in Tomato Sauce, 200 g
Glenarrow 12 Year Old Single Malt 70cl <> Glenarrow Single Malt 12 Year Old 0.7 L
Torvik DHP484Z combi drill <> Torvik DHP484Z 18V LXT Brushless Combi Drill (Body Only)
Angle grinder # Brandt # GWS 7-115 <> Brandt Professional GWS7-115 Angle Grinder 720W 115mm
Kestrel WH-1000XM5 black <> Kestrel WH1000XM5 Wireless Noise Cancelling Headphones - Black
Müllerhof Süßrahmbutter 250 g <> MULLERHOF Sussrahmbutter 250g
Молоко Весёлый луг 3,2% 930 мл <> Молоко «Веселый луг» 3.2%, 930мл
山田園 有機緑茶 500ml×24本 <> 山田園 有機緑茶 ５００ｍｌ × ２４本
Northway Fleece Jacket Men's Navy XL <> Northway Men's Fleece Jacket - Navy, XL
Classic Mug # Ashby <> Ashby Classic Mug
Lumo PowerBank 20000mAh White <> Lumo Power Bank 20000 mAh, white | Buy online
Zentra Trailfox 4 Herren Schwarz Größe 43 <> Zentra Trailfox 4 Men's Black Size 43
Oakhurst Walnut Side Table <> Oakhurst Walnut Side Table
`);

/** One product, though a person may have to look. */
export const LIKELY = pairs(`
MCVAY CHOC DIGESTIVES 266G <> McVay's Milk Chocolate Digestives Biscuits 266g
KELLAN CRNCHY NUT 500G <> Kellan's Crunchy Nut Breakfast Cereal 500g
Birra Morello 24x330 <> Birra Morello Lager Beer Bottles 24 x 330ml
Tanmere gin 1L <> Tanmere London Dry Gin 1 Litre | Next day delivery
Stanmore tape 8m <> Stanmore Tape Measure 8m, Metric
Wexler 501 jeans stonewash 32/34 <> Wexler Men's 501 Original Fit Jeans, Stonewash, 32W 34L
Verdana EVOO olive oil 500ml <> Verdana Extra Virgin Olive Oil 500ml
Purrfect adult salmon 2kg <> Purrfect Adult Dry Cat Food with Salmon 2 kg
Café Bellino grains 1kg <> Bellino Café en grains Espresso, paquet de 1 kg
Nordlys Duschgel Meersalz 250ml <> Nordlys Pflege-Duschgel mit Meersalz, 250 ml
Aurel Nuit EDP 50ml <> Aurel Nuit Eau de Parfum Spray 50ml
Brikko 75192 <> Brikko Space 75192 Star Freighter Building Kit
青山 乌龙茶 250克 <> 青山牌 特级乌龙茶 250g 罐装
Hollis peanut butter 16 oz <> Hollis Peanut Butter 454g
Ferro cast iron skillet 26cm <> Ferro Pre-Seasoned Cast Iron Skillet Frying Pan, 26 cm
`);

/** Names that leave open whether it is one product. */
export const OPEN = pairs(`
Fizzo Lemonade 330ml <> Fizzo Lemonade
Quenchy Tonic 200ml <> Quenchy Elderflower Tonic 200ml
Quenchy Soda 150ml <> Quenchy Soda 150ml - Rhubarb
Pomona Phone 15 <> Pomona Phone 15 128GB Blue
Northway Rain Shell <> Northway Rain Shell Red M
Pomona Tab 11 64GB <> Pomona Tab 11 64GB Refurbished
Kestrel ZV-E10 camera <> Kestrel ZV-E10 camera bundle with bag and tripod
Kestrel DVP-FX820 player <> Kestrel DVP-FX820P player
Stoneware Bowl <> Stoneware Bowl # Ashby
Notebook <> Notebook
Halden HX9911 toothbrush <> Brush heads for Halden HX9911 toothbrush
Torvik DTD153Z impact driver <> Torvik DTD153Z impact driver + 2 x 5Ah batteries
Vigor AA batteries <> Vigor AA batteries 12-pack
Pomona Watch 9 <> Pomona Watch 9 Screen Protector
Inko 305 Black Ink Cartridge <> Inko 305XL Black Ink Cartridge
Orla RX100 camera <> Orla RX100 II camera
Dunmore Whisky 70cl <> Dunmore Whisky 18 Year Old 70cl
`);

/** Two products, however alike they read. */
export const APART = pairs(`
Sparko Orange 330ml <> Sparko Orange 500ml
Sparko Tropical 6 x 330ml <> Sparko Tropical 24 x 330ml
Sparko Energy 250ml <> Sparko Energy 12 x 250ml
Harlow Cream of Tomato Soup 400g <> Harlow Cream of Mushroom Soup 400g
Pomona Phone 14 128GB Black <> Pomona Phone 14 256GB Black
Pomona Phone 13 128GB Black <> Pomona Phone 13 128GB White
Pomona Phone 12 64GB <> Pomona Phone 11 64GB
Pomona Phone 16 Pro 256GB <> Pomona Phone 16 Pro Max 256GB
Pomona Phone 17 <> Silicone Case for Pomona Phone 17
Classic Teapot # Ashby <> Classic Teapot # Denholm
Ashby Classic Plate <> Denholm Classic Plate
Northway Polo Shirt Green M <> Northway Polo Shirt Green L
Zentra Roadfox 2 Size 42 <> Zentra Roadfox 2 Size 44
Zentra Hillfox Men's Boots <> Zentra Hillfox Women's Boots
Torvik DGA452Z grinder 18V <> Torvik DGA463Z grinder 18V
Fixa wood screws 4 x 40mm 200 pack <> Fixa wood screws 4 x 50mm 200 pack
Fixa wall plugs 6mm pack of 50 <> Fixa wall plugs 6mm pack of 100
Musclo Whey Vanilla 1kg <> Musclo Whey Strawberry 1kg
Кефир Весёлый луг 1% 900 г <> Кефир Весёлый луг 2,5% 900 г
山田園 ほうじ茶 500ml×24本 <> 山田園 ほうじ茶 2L×6本
Lumo Schreibtischlampe Arco schwarz <> Lumo Schreibtischlampe Arco weiß
Chateau Belmar 2018 75cl <> Chateau Belmar 2019 75cl
Dreamwell Duvet 10.5 Tog Double <> Dreamwell Duvet 10.5 Tog King
Tiny Steps Nappies Size 4 44 pack <> Tiny Steps Nappies Size 5 44 pack
Vigor Lithium AA 4 pack <> Vigor Lithium AAA 4 pack
Solara Sun Lotion SPF30 200ml <> Solara Sun Lotion SPF50 200ml
Nordlys Repair Shampoo 250ml <> Nordlys Repair Conditioner 250ml
Vitalis Vitamin C 90 tablets <> Vitalis Vitamin D 90 tablets
`);
