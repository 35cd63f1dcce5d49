// The figures that the first pass of the model sees for each block. Changing them needs retraining.
import { itemDescriber } from "./item_features.ts";
import type { Box } from "./layout.ts";
import { PURPOSES } from "./names.ts";
import { hasPurpose, headingLevel, isFurniture, type Page, type Spot } from "./page.ts";
import { contains, ratio, type Span } from "./tally.ts";
import { CUES, hasCue, keyTerms } from "./wording.ts";

/** Receives one block's figures, always in the same order. */
export class Row {
  length = 0;
  constructor(readonly values: Float32Array) {}

  add(value: number): void {
    this.values[this.length++] = value;
  }

  addAll(values: Float32Array): void {
    this.values.set(values, this.length);
    this.length += values.length;
  }

  flag(value: boolean): void {
    this.values[this.length++] = value ? 1 : 0;
  }
}

/** Returns a function that describes any block of this page. */
export function blockDescriber(page: Page): (spot: Spot, row: Row) => void {
  const pageFigures = new Float32Array(describePage(page));
  const topic = new Set(keyTerms(`${page.hints.title} ${page.hints.description}`));
  const summary = page.hints.description.toLowerCase().slice(0, 50);
  const describeItem = itemDescriber(page);
  const sections = sectionHeadings(page);
  const titleHomes = homesOf(page.spots[page.titleIndex]?.block.box);
  const denseHomes = homesOf(page.densest);
  const leadHomes = homesOf(page.lead);
  const ownArticle = articleAround(page.spots[page.titleIndex]?.block.box) ??
    articleAround(page.lead);
  return (spot, row) => {
    describeText(spot, row);
    describeTopic(spot, topic, summary, row);
    describeMarkup(spot, row);
    describeFamily(spot, page, row);
    describeNeighbours(spot, page, row);
    describeSection(spot, sections[spot.index], row);
    describePosition(spot, page, row);
    describeKinship(spot, titleHomes, page, row);
    describeKinship(spot, denseHomes, page, row);
    describeKinship(spot, leadHomes, page, row);
    describeStanding(spot, ownArticle, page, row);
    for (const box of spot.setting.wider) describeBox(box, page, row);
    describeBox(spot.setting.item, page, row);
    describeItem(spot, row);
    row.addAll(pageFigures);
  };
}

const CUE_COUNT = Object.keys(CUES).length;

function describeText({ block, wording, copies, earlierCopies }: Spot, row: Row): void {
  const { size } = block;
  row.add(size);
  row.add(block.linkSize / size);
  row.add(block.anchorSize / size);
  row.add(block.boldSize / size);
  row.add(block.italicSize / size);
  row.add(block.codeSize / size);
  row.add(block.controlSize / size);
  row.add(block.links);
  row.add(wording.stops);
  row.add(wording.commas / size);
  row.add(wording.digits / size);
  row.add(wording.capitals / size);
  row.flag(wording.endsSentence);
  row.flag(wording.endsWithColon);
  row.flag(wording.trailsOff);
  for (let cue = 0; cue < CUE_COUNT; cue++) row.add(wording.cues >> cue & 1);
  row.add(copies.count);
  row.add(earlierCopies);
}

function describeTopic({ wording }: Spot, topic: Set<string>, summary: string, row: Row): void {
  const terms = keyTerms(wording.opening);
  let shared = 0;
  for (const term of terms) if (topic.has(term)) shared++;
  row.add(ratio(shared, terms.length));
  row.flag(summary.length > 20 && wording.opening.includes(summary));
}

function describeMarkup({ block, setting }: Spot, row: Row): void {
  const { tag } = block.box.element;
  row.add(headingLevel(block));
  row.flag(tag === "p");
  row.flag(tag === "div");
  row.flag(tag === "pre");
  row.flag(tag === "table");
  row.flag(tag === "td" || tag === "dd" || tag === "dt");
  row.flag(setting.inList);
  row.flag(block.box.element.attrs.class !== undefined);
  row.add(block.box.end - block.box.start);
  row.add(setting.repeats);
  const first = row.length;
  row.addAll(setting.purposes);
  for (const purpose of block.inlinePurposes) row.values[first + purpose] = 1;
}

function describeFamily({ family }: Spot, page: Page, row: Row): void {
  row.add(family.count);
  row.add(family.size / family.count);
  row.add(family.size / page.size.total);
  row.add(ratio(family.size - family.linkSize, page.prose.total));
  row.add(family.linkSize / family.size);
  row.add(family.stops / family.count);
}

function describeNeighbours({ index }: Spot, { size, links, prose }: Page, row: Row): void {
  for (const reach of [1, 5]) {
    for (const start of [index - reach, index + 1]) {
      const nearby = size.between(start, start + reach);
      row.add(nearby);
      row.add(ratio(links.between(start, start + reach), nearby));
    }
  }
  row.add(ratio(prose.between(index - 10, index + 11), prose.total));
}

/** The heading that a block comes under, such as "Related stories" or "12 comments". */
function describeSection({ index }: Spot, heading: Spot | undefined, row: Row): void {
  row.add(heading ? index - heading.index : -1);
  row.add(heading ? headingLevel(heading.block) : 0);
  row.add(heading ? heading.block.linkSize / heading.block.size : 0);
  row.flag(heading !== undefined && FURNITURE_CUES.some((cue) => hasCue(heading.wording, cue)));
}

const FURNITURE_CUES = ["legal", "appeal", "onward", "sharing"] as const;

function describePosition({ index, block }: Spot, page: Page, row: Row): void {
  const { size, prose, titleIndex, densest } = page;
  row.add(size.between(0, index) / size.total);
  row.add(ratio(prose.between(0, index), prose.total));
  row.add(ratio(prose.between(index + 1, Infinity), prose.total));
  row.add(titleIndex < 0 ? -1e4 : index - titleIndex);
  row.add(titleIndex < 0 ? -1e5 : prose.between(0, index) - prose.between(0, titleIndex));
  row.add(signedDistance(index, densest));
  row.add(block.box.depth - densest.depth);
}

/** The smallest box that holds both this block and a landmark: the title or the densest prose. */
function describeKinship({ index }: Spot, homes: Box[], page: Page, row: Row): void {
  let steps = 0;
  while (steps < homes.length && !contains(homes[steps]!, index)) steps++;
  const shared = homes[steps];
  row.add(shared ? steps : -1);
  row.add(shared ? page.shareOf(shared) : -1);
  row.add(shared ? page.linkShareOf(shared) : -1);
}

/** How much of an article there is, for a block that is not part of it. */
function describeStanding(spot: Spot, ownArticle: Box | undefined, page: Page, row: Row): void {
  const { lead, prose } = page;
  const distance = signedDistance(spot.index, lead);
  const isArticlePage = lead.end - lead.start > 1 && page.hints.isArticle;
  const article = articleAround(spot.block.box);
  row.add(distance);
  row.add(distance === 0 ? -1 : prose.of(lead));
  row.add(isArticlePage ? distance === 0 ? -1 : prose.of(lead) : 0);
  row.add(!ownArticle ? 0 : article === ownArticle ? -1 : article ? 2 : 1);
  row.flag(isFurniture(spot));
  row.flag(spot.setting.wider[0] === lead);
  row.add(isArticlePage && hasPurpose(spot, "caption") ? 1 : 0);
  row.add(isArticlePage ? spot.block.linkSize / spot.block.size : -1);
}

function articleAround(box: Box | undefined): Box | undefined {
  while (box && box.element.tag !== "article") box = box.parent;
  return box;
}

function describeBox(box: Box, page: Page, row: Row): void {
  const size = page.size.of(box);
  const blocks = box.end - box.start;
  row.add(size / page.size.total);
  row.add(size / blocks);
  row.add(page.links.of(box) / size);
  row.add(ratio(page.prose.of(box), page.prose.total));
  row.add(box.images / blocks);
  row.add(box.controls / blocks);
}

function describePage(page: Page): number[] {
  const { size, prose, links, densest, hints, spots } = page;
  const shareIn = (purpose: number) =>
    spots.reduce(
      (sum, spot) => sum + (spot.setting.purposes[purpose]! < 0 ? 0 : spot.block.size),
      0,
    ) /
    size.total;
  return [
    prose.total,
    links.total / size.total,
    ratio(prose.of(densest), prose.total),
    shareIn(PURPOSES.indexOf("thread")),
    shareIn(PURPOSES.indexOf("product")),
    shareIn(PURPOSES.indexOf("main")),
    Number(hints.isArticle),
    Number(hints.isProduct),
    Number(hints.isDiscussion),
  ];
}

export function signedDistance(index: number, { start, end }: Span): number {
  return index < start ? index - start : Math.max(0, index - end + 1);
}

/** A box and those of its ancestors that hold more than it does. */
function homesOf(box: Box | undefined): Box[] {
  const homes: Box[] = [];
  for (; box; box = box.parent) {
    const last = homes.at(-1);
    if (!last || box.end - box.start > last.end - last.start) homes.push(box);
  }
  return homes;
}

function sectionHeadings({ spots }: Page): (Spot | undefined)[] {
  let heading: Spot | undefined;
  return spots.map((spot) => heading = headingLevel(spot.block) > 0 ? spot : heading);
}
