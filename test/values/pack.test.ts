import { expect, it } from "vitest";
import { packOf } from "../../shared/values/pack.ts";

it.each([
  ["Cola 6 x 330 ml", 1980, "ml"],
  ["Cola 330ml x 6", 1980, "ml"],
  ["Cola 6×0,33l (1,98 l)", 1980, "ml"],
  ["Cola 330ml, 24 pack", 7920, "ml"],
  ["Cola 24 cans 330ml", 7920, "ml"],
  ["Lager 2 x 6 x 50cl", 6000, "ml"],
  ["Lager 4 x 440ml (Pack of 6)", 10560, "ml"],
  ["Soda 12 fl oz (355 ml)", 355, "ml"],
  ["Milk 4 pints 2.272L", 2272, "ml"],
  ["Wine 0,750 l 13% vol", 750, "ml"],
  ["Kettle Descaler 500ml", 500, "ml"],
  ["Mehl 1,5 kg", 1500, "g"],
  ["Kaffee 1.000 g", 1000, "g"],
  ["Café 1 000 g", 1000, "g"],
  ["Kettle Chips 150g", 150, "g"],
  ["Beans 415g (Pack of 4)", 1660, "g"],
  ["Tea 80 bags 250g", 250, "g"],
  ["Protein bar 60g, 20g protein", 60, "g"],
  ["Dog food 12kg for dogs 10-25 kg", 12000, "g"],
  ["Peanut butter 1 lb", 453.592, "g"],
  ["Гречка 900 г", 900, "g"],
  ["緑茶５００ｍｌ×２４本", 12000, "ml"],
  ["Foil 30cm x 20m", 20, "m"],
  ["3M masking tape 50 m", 50, "m"],
  ["1 m", 1, "m"],
  ["Batteries AA 12-pack", 12, "piece"],
  ["Socken 3er Pack", 3, "piece"],
  ["Vitamin C 500mg 90 tablets", 90, "piece"],
  ["Bin liners 30L, 20 pack", 20, "piece"],
  ["Mug 350ml, set of 4", 4, "piece"],
  ["Nappies 9-14kg 44 pack", 44, "piece"],
  ["Toner twin pack", 2, "piece"],
])("reads %s as %d %s", (name, amount, unit) => {
  expect(packOf(name)).toEqual({ amount, unit });
});

it.each([
  "Copper Kettle",
  "Phone 128 GB",
  "4G Router",
  "Washing Machine 7 kg 1400 rpm",
  "Waschmaschine 8kg",
  "Kettle 1.7L",
  "Backpack 30 l",
  "Desk, holds up to 80 kg",
  "Paper 80 g/m²",
  "Diver's watch 200m",
  "Tarpaulin 2 x 3 m",
  "Shampoo 250ml + Conditioner 200ml",
  "Crisps 6 pack 150g",
  "Ice cream 1 pint",
  "Cola 0 ml",
])("finds no pack in %s", (name) => {
  expect(packOf(name)).toBeUndefined();
});
