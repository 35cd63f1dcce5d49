import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readSubQuestions } from "../../lib/xsearch/model/plan.ts";
import { ownVariants } from "../../lib/xsearch/variants.ts";

const NOW = Date.UTC(2026, 5);
const SEEDED = { seed: 5, numRuns: 200 };

Deno.test("readSubQuestions() finds the list in a fence, in prose or in an object", () => {
  for (
    const text of [
      '```json\n["a [b]?", "c"]\n```',
      `As asked [1], not ["x"]: ["1. a [b]?", "Sub-question 2: c",] Done [2].`,
      `{"questions": ["a [b]?", "c", "C", "...", 3]}`,
      `[{"id": "1", "question": "a [b]?"}, {"question": "c"}]`,
    ]
  ) assert.deepEqual(readSubQuestions(text), ["a [b]?", "c"], text);
});

Deno.test("readSubQuestions() reads a list whatever its strings hold", async () => {
  const property = fc.property(fc.array(fc.string(), { minLength: 1, maxLength: 20 }), (texts) => {
    const questions = texts.map((text, i) => `q${i}${text.replaceAll(" ", "")}z`);
    assert.deepEqual(readSubQuestions(`Here: ${JSON.stringify(questions)} Bye.`), questions);
  });
  await fc.assert(property, SEEDED);
});

const SAMPLES = [
  ["How does WAL mode work?", "How does WAL mode work official"],
  ["向量数据库怎么选？", "向量数据库怎么选 官方"],
  ["向量資料庫怎麼選", "向量資料庫怎麼選 問題 限制"],
  ["東京の家賃", "東京の家賃 公式"],
  ["서울 집값", "서울 집값 공식"],
  ["цены на газ", "цены на газ проблемы"],
  ["ціни на газ", "ціни на газ проблеми"],
  ["Wie funktioniert eine Wärmepumpe?", "Wie funktioniert eine Wärmepumpe Probleme"],
  ["Quel est le prix du gaz ?", "Quel est le prix du gaz officiel"],
  ["¿Cuál es el precio del gas?", "Cuál es el precio del gas oficial"],
  ["Qual é o preço do gás?", "Qual é o preço do gás oficial"],
  ["Che cosa è il gas?", "Che cosa è il gas ufficiale"],
  ["أسعار الغاز", "أسعار الغاز 2026"],
  ["bun vs node startup time", "node startup time"],
  ["Who makes SQLite today? Is DuckDB any faster?", "Is DuckDB any faster?"],
];

Deno.test("ownVariants() starts with the question and stays in its language", () => {
  for (const [query, expected] of SAMPLES) {
    const variants = ownVariants(query, NOW);
    assert.equal(variants[0], query);
    assert.ok(variants.slice(0, 5).includes(expected), variants.slice(0, 5).join("\n"));
  }
});

Deno.test("ownVariants() puts off an angle or a year that the question already has", () => {
  const variants = ownVariants("sqlite limitations 2024", NOW).slice(1, 4);
  assert.deepEqual(variants.map((v) => v.slice(24)), [
    "official",
    "comparison",
    "data statistics",
  ]);
});

Deno.test("ownVariants() does not search for one bare side of a comparison", () => {
  assert.ok(ownVariants("go vs rust", NOW).every((variant) => variant.startsWith("go vs rust")));
});

Deno.test("ownVariants() gives 20 distinct searches within the limit for any question", async () => {
  const start = fc.constantFrom("q", "q".repeat(1900), ...SAMPLES.map(([query]) => query));
  const property = fc.property(start, fc.string({ unit: "grapheme" }), (a, b) => {
    const variants = ownVariants(a + b, NOW).slice(0, 20);
    assert.equal(new Set(variants.map((variant) => variant.toLowerCase())).size, 20);
    assert.ok(variants.every((variant) => variant.length <= 2000 && !variant.includes("{year")));
  });
  await fc.assert(property, SEEDED);
});
