import { keysOf } from "./page_index.ts";

/** Words that join, hedge or frame a statement. A faithful rewording drops and adds them freely. */
const LIGHT = new Set(keysOf(`
  above across against along alongside among amongst around behind below beside between beyond
  despite down during inside near off onto out outside over past per since through throughout till
  toward towards under until up upon via within
  although because either else however instead meanwhile moreover furthermore nevertheless once
  otherwise rather therefore though thus unless whereas whether yet according due prior regarding
  again ago almost already always approximately currently especially even eventually ever finally
  formerly generally initially just later mainly mostly much nearly now often only originally
  particularly previously primarily quite recently respectively shortly soon still subsequently
  today together typically ultimately usually very well
  all another both each every few many more most numerous other own same several such various
  certain current following former latter next previous recent subsequent
  herself himself itself themselves might must shall having doing
  add announce appear become begin bring call come consider contain continue describe feature find
  get give go hold include involve know make name note occur offer provide put receive refer remain
  report reveal say see serve set show start state suggest take tell turn use
  addition example fact kind number part place result thing time type way year`));

const LIGHT_WEIGHT = 0.2;

/** How much it matters that a page has a term of the claim. */
export function termWeight(key: string): number {
  return LIGHT.has(key) ? LIGHT_WEIGHT : 1;
}
