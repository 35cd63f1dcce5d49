import type { Element } from "../../../text/markup.ts";

/** React streams late parts as `<div hidden id="S:1">`, to fill `<template id="B:1">` or `P:1`. */
export const STREAM_ID = /^[BPS]:[\da-f]+$/;

/** Does what the page's scripts would: shows each streamed part in its place. */
export function placeStreamedParts(marked: Element[]): void {
  const slots = new Map(
    marked.filter(({ tag }) => tag === "template").map((slot) => [slot.attrs.id!.slice(2), slot]),
  );
  for (const part of marked.filter(({ attrs }) => attrs.id![0] === "S")) {
    delete part.attrs.hidden;
    const slot = slots.get(part.attrs.id!.slice(2));
    if (!slot || isInside(slot, part) || depthOf(slot) > MAX_SLOT_DEPTH) continue;
    slots.delete(part.attrs.id!.slice(2));
    slot.tag = "div";
    slot.children = part.children;
    part.children = [];
    for (const child of slot.children) if (typeof child !== "string") child.parent = slot;
  }
}

/** Parts fill each other's slots, which must not make the tree too deep to walk. */
const MAX_SLOT_DEPTH = 128;

function depthOf(element: Element): number {
  return element.parent ? depthOf(element.parent) + 1 : 0;
}

function isInside(element: Element | undefined, ancestor: Element): boolean {
  return element !== undefined && (element === ancestor || isInside(element.parent, ancestor));
}
