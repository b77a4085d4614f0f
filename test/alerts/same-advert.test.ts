import { expect, it } from "vitest";
import { factsOf, topicsOf } from "../../shared/alerts/adverts/facts.ts";
import { isSameAdvert } from "../../shared/alerts/adverts/same.ts";
import { parseMoney } from "../../shared/values/money.ts";

/** From `name=value;...`, where a name that ends in `$` is of money. */
function facts(advert: string) {
  const cells = advert.split(";").map((cell) => cell.split("="));
  const fields = cells.map(([name]) => ({ name: name.replace("$", ""), type: name.endsWith("$") ? "money" : "text" }));
  const values = cells.map(([, text], at) => [fields[at].name, fields[at].type === "money" ? parseMoney(text) : text]);
  return factsOf(Object.fromEntries(values), topicsOf(fields));
}

const bothWays = (a, b) => [isSameAdvert(facts(a), facts(b)), isSameAdvert(facts(b), facts(a))];

const FLAT = "title=Bright 2-room flat with balcony in Mill Lane;rent$=€1,250;area=54.5 m²";
const JOB = "title=Data Engineer (m/w/d);company=Nordlicht GmbH;location=Kiel";
const CAR = "name=VW Polo 1.2;price$=8 490 €;mileage=73962km;year=2016";

it.each([
  [FLAT, "headline=Mill Lane: bright apartment, 2 rooms, balcony;price$=1.250,00 EUR;size=ca. 54,50 qm"],
  [FLAT, "what=Flat with balcony, Mill Lane;cost$=EUR 1250;living=54.5m2;rooms=2;posted=3 days ago"],
  [FLAT, "name=Bright flat with balcony, 54.5 sqm;price$=1250 €;address=Mill Lane, Leeds;bedrooms=2"],
  [FLAT, "title=BRIGHT FLAT WITH BALCONY IN MILL LANE!;rent=1250 per month;area=54.5"],
  [
    "titel=Helle 3-Zimmer-Altbauwohnung in Bilk;miete$=980 €;Fläche=71 m²",
    "title=Bilk: helle Altbau-Wohnung, 3 Zi.;price$=980,00 EUR;area=71 qm",
  ],
  ["address=12 Quay Road, Leeds;price$=£900;area=600 sq ft", "title=12 Quay Road Leeds;rent$=£900 pcm;size=600 sqft"],
  [JOB, "position=Data engineer;employer=Nordlicht;city=24103 Kiel;salary=€60k"],
  [JOB, "job=Data Engineer - Kiel;firma=NORDLICHT GmbH & Co. KG"],
  [CAR, "title=Volkswagen Polo 1.2 Trendline BlueMotion Comfort;cost$=€8,490;km=73.962"],
  [CAR, "make=Volkswagen;model=Polo;price$=EUR 8.490,-;details=2016, 73 962 km"],
])("takes for one: %s and %s", (a, b) => {
  expect(bothWays(a, b)).toEqual([true, true]);
});

it.each([
  [FLAT, "1,250", "1,260"],
  [FLAT, "€", "£"],
  [FLAT, "54.5", "54"],
  [FLAT, "2-room", "3-room"],
  [FLAT, "2-room", "studio"],
  [FLAT, "Mill Lane", "Quay Road"],
  [FLAT, "with", "without"],
  [`${FLAT};floor=2`, "floor=2", "floor=ground"],
  [`${FLAT};floor=3;rooms=2`, "floor=3;rooms=2", "floor=2;rooms=3"],
  [`${FLAT};unit=Block A`, "unit=Block A", "building=Block B"],
  [`${FLAT};storeys up=4`, "storeys up=4", "floor=5"],
  [FLAT.replace("Lane", "Lane, no. 3"), "no. 3", "no. 2"],
  [FLAT, " in Mill Lane", ";address=Quay Road"],
  [JOB, "Data", "Senior Data"],
  [JOB, "Engineer", "Engineer II"],
  [JOB, "Kiel", "Bremen"],
  [JOB, "location=Kiel", "where=Bremen"],
  [JOB, "Nordlicht", "Nordlicht Energie"],
  [JOB, "company=Nordlicht GmbH;", ""],
  [JOB.replace("Data", "C++"), "C++", "C#"],
  [`${JOB};salary=50,000 - 60,000`, "60,000", "70,000"],
  [CAR, "73962", "73963"],
  [CAR, "2016", "2017"],
  [CAR, "1.2", "1.4"],
  [CAR.replace("VW Polo 1.2", "BMW X5 300"), "X5", "X6"],
  [CAR.replace("VW Polo 1.2", "BMW X5 300"), "300", "400"],
])("parts %s from the same with %s as %s", (advert, from, to) => {
  expect(bothWays(advert, advert)).toEqual([true, true]);
  expect(bothWays(advert, advert.replace(from, to))).toEqual([false, false]);
});

it.each([
  "title=2-room flat with balcony;rent$=€900;city=Berlin",
  "title=Quality Manager;location=Sydney",
  "model=BMW X6;year=2021;price$=€52,000",
  "name=Fiat Panda;price$=€14,990;mileage=10 km",
  "price$=265 000 €;area=45m²;location=Paris",
])("does not trust what many adverts could say: %s", (advert) => {
  expect(bothWays(advert, advert)).toEqual([false, false]);
});
