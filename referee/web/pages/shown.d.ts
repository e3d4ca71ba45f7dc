// What the server sends. web/shown.py is the same; a field that has its default is left out.

export interface Key {
  label: string;
  code: string;
  style?: string;
  colour?: string;
  picture?: string;
  warning?: string;
}
export interface Group {
  keys: Key[];
  title?: string;
}
export interface Figure {
  picture: string;
  caption?: string;
  angle?: number;
  style?: string;
}
export interface Head {
  turn: number;
  phase: string;
  title: string;
  prompt?: string;
  notice?: string;
  count?: number;
  cards?: Figure[];
  table?: Figure;
  keys?: Key[];
}
export interface Row {
  key: number;
  name: string;
  face: string;
  colour: string;
  typed?: string;
  score?: number;
  note?: string;
  keys?: Key[];
}
export interface Picker {
  round: number;
  least: number;
  most: number;
  chosen: string[];
  table?: Figure;
}
export interface Query {
  title: string;
  why?: string;
  figures?: Figure[];
  groups?: Group[];
  racers?: Key[];
  may_tie?: boolean;
  picker?: Picker;
}
export interface Ruling {
  name: string;
  colour: string;
  token: string;
  story: string;
  gains?: string;
  picture?: string;
  groups?: Group[];
}
export interface Recap {
  title: string;
  headline: string;
  cards: Figure[];
  target: Figure[];
  rulings: Ruling[];
  picker?: Picker;
}
export interface Sections {
  language?: string;
  camera?: { pictures: boolean; sound: boolean; advice: string };
  head?: Head;
  rows?: Row[];
  query?: Query | null;
  recaps?: Recap[];
  deck?: string[];
  names?: string[];
  palette?: Key[];
}

/** Sends a press, as in web/presses.py. The turn is added. */
export type Send = (press: Record<string, unknown>) => void;
