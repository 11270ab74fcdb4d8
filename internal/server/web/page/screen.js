// The grid of cells. Colours and blocks go on a canvas, at whole pixels, so that pictures have no seams.
// Text goes over that, in pieces of a set width, so that columns line up whatever the font does.

import { find } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {string} glyph Empty in the second half of a wide character.
 * @property {number} width
 * @property {number} foreground
 * @property {number} background
 * @property {boolean} bold
 */

/** @type {Cell} */
const blank = { glyph: " ", width: 1, foreground: -1, background: -1, bold: false };
const boldMark = 1;
const reversedMark = 2;

/**
 * The characters that must meet their neighbours, each as a part of its cell: left, top, width, height and opacity.
 * @type {Record<string, [number, number, number, number, number] | undefined>}
 */
const blocks = {
  "▀": [0, 0, 1, 0.5, 1],
  "▄": [0, 0.5, 1, 0.5, 1],
  "█": [0, 0, 1, 1, 1],
  "▌": [0, 0, 0.5, 1, 1],
  "▏": [0, 0, 0.15, 1, 1],
  "▓": [0, 0, 1, 1, 0.7],
  "▒": [0, 0, 1, 1, 0.45],
  "░": [0, 0, 1, 1, 0.25],
  "━": [0, 0.44, 1, 0.12, 1],
  "─": [0, 0.47, 1, 0.06, 1],
};

/** @param {number} color */
const css = (color) => (color < 0 ? "" : "#" + color.toString(16).padStart(6, "0"));

/**
 * Chooses a cell's width in CSS pixels: up to 100 by 30 cells on a large screen, 80 by 24 while
 * that can still be read, and on a phone as few as 40 by 12.
 * @param {number} width
 * @param {number} height
 */
function cellWidthFor(width, height) {
  const comfortable = 9;
  const smallest = 7;
  /** @type {(columns: number, rows: number) => number} */
  const fitting = (columns, rows) => Math.min(width / columns, height / (2 * rows));
  const usual = Math.max(fitting(100, 30), Math.min(comfortable, fitting(80, 24)));
  if (usual >= smallest) {
    return usual;
  }
  return fitting(60, 18) >= smallest ? smallest : Math.min(comfortable, fitting(40, 12));
}

export class Screen {
  #stage = find("#stage", HTMLElement);
  #grid = find("#grid", HTMLElement);
  #text = find("#screen", HTMLElement);
  #canvas = find("#grid canvas", HTMLCanvasElement);
  #paint = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** @type {Cell[][]} */
  #rows = [];
  /** A cell's width in the device's own pixels. It is twice as high. */
  #pixels = 8;
  /** Whether the font gives every Latin letter one width, so that a run of them can be one piece. */
  #isMonospace = true;

  get #cellWidth() {
    return this.#pixels / devicePixelRatio;
  }

  /**
   * Fits the cells to the window, and returns how many there is room for.
   * @returns {[number, number]}
   */
  fit() {
    const { width, height } = this.#stage.getBoundingClientRect();
    this.#pixels = Math.max(Math.floor(cellWidthFor(width, height) * devicePixelRatio), 1);
    this.#fitFont();
    this.#layOut();
    return [Math.floor(width / this.#cellWidth), Math.floor(height / (2 * this.#cellWidth))];
  }

  #fitFont() {
    const sample = 100;
    this.#paint.font = `${sample}px ${getComputedStyle(this.#text).fontFamily}`;
    const advance = this.#paint.measureText("M").width / sample;
    this.#isMonospace = Math.abs(this.#paint.measureText("i").width / sample - advance) < 0.001;
    const size = Math.min(this.#cellWidth / advance, 1.7 * this.#cellWidth);
    this.#text.style.fontSize = `${size}px`;
    this.#text.style.setProperty("--row", `${2 * this.#cellWidth}px`);
    // The page itself is measured, as it may round a letter's width or enlarge small text where a canvas does not.
    const ruler = document.createElement("span");
    ruler.textContent = "M".repeat(sample);
    ruler.style.letterSpacing = "0";
    this.#text.append(ruler);
    this.#text.style.setProperty("--spacing", `${this.#cellWidth - ruler.getBoundingClientRect().width / sample}px`);
    ruler.remove();
  }

  /** Centres the grid, and draws all of it. */
  #layOut() {
    const width = (this.#rows[0]?.length ?? 0) * this.#pixels;
    const height = this.#rows.length * 2 * this.#pixels;
    const room = this.#stage.getBoundingClientRect();
    /** @type {(outer: number, inner: number) => string} */
    const margin = (outer, inner) => `${Math.max(Math.floor((outer * devicePixelRatio - inner) / 2), 0) / devicePixelRatio}px`;
    this.#grid.style.left = margin(room.width, width);
    this.#grid.style.top = margin(room.height, height);
    this.#canvas.width = width;
    this.#canvas.height = height;
    this.#canvas.style.width = `${width / devicePixelRatio}px`;
    this.#canvas.style.height = `${height / devicePixelRatio}px`;
    this.#text.replaceChildren(...this.#rows.map(() => document.createElement("div")));
    this.#rows.forEach((_, y) => this.#drawRow(y));
  }

  /**
   * Returns the column and row at a place in the window.
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  cellAt(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [Math.floor((event.clientX - left) / this.#cellWidth), Math.floor((event.clientY - top) / (2 * this.#cellWidth))];
  }

  /** @param {import("./link.js").Update} update */
  show(update) {
    if (update.size) {
      const [columns, rows] = update.size;
      this.#rows = Array.from({ length: rows }, () => Array(columns).fill(blank));
      this.#layOut();
    }
    const changed = new Set((update.changes ?? []).map((change) => this.#apply(change)));
    changed.forEach((y) => this.#drawRow(y));
    this.#text.classList.toggle("mouse", update.mouse);
    this.#stage.style.background = css(this.#rows.at(-1)?.[0].background ?? -1);
  }

  /**
   * Returns the row that it has changed.
   * @param {import("./link.js").Change} change
   */
  #apply([y, column, clearsRest, ...runs]) {
    const row = this.#rows[y];
    let x = column;
    for (const [ink, paper, marks, text, width] of runs) {
      const [foreground, background] = marks & reversedMark ? [paper, ink] : [ink, paper];
      const style = { foreground, background, bold: (marks & boldMark) !== 0 };
      const glyphs = width ? [text, ...Array(width - 1).fill("")] : [...text];
      for (const glyph of glyphs) {
        row[x++] = { ...style, glyph, width: width ?? 1 };
      }
    }
    if (clearsRest) {
      row.fill(blank, x);
    }
    return y;
  }

  /** @param {number} y */
  #drawRow(y) {
    this.#paintRow(y);
    /** @type {Cell[]} */
    const pieces = [];
    for (const cell of this.#rows[y].filter((each) => each.glyph !== "")) {
      const glyph = blocks[cell.glyph] ? " " : cell.glyph;
      const last = pieces.at(-1);
      if (last && this.#joins(last, { ...cell, glyph })) {
        last.glyph += glyph;
        last.width++;
      } else {
        pieces.push({ ...cell, glyph });
      }
    }
    this.#text.children[y].replaceChildren(...pieces.map((piece) => this.#spanOf(piece)));
  }

  /** @param {string} text */
  #isRegular(text) {
    return this.#isMonospace ? /^[ -~]+$/.test(text) : /^ +$/.test(text);
  }

  /**
   * @param {Cell} piece
   * @param {Cell} next
   */
  #joins(piece, next) {
    const looksAlike = next.glyph === " " || (piece.foreground === next.foreground && piece.bold === next.bold);
    return looksAlike && this.#isRegular(piece.glyph + next.glyph);
  }

  /** @param {Cell} piece */
  #spanOf(piece) {
    const span = document.createElement("span");
    span.textContent = piece.glyph;
    span.classList.toggle("alone", !this.#isRegular(piece.glyph));
    span.classList.toggle("bold", piece.bold);
    span.style.width = `${piece.width * this.#cellWidth}px`;
    span.style.color = css(piece.foreground);
    return span;
  }

  /** @param {number} y */
  #paintRow(y) {
    const width = this.#pixels;
    const height = 2 * width;
    const paint = this.#paint;
    paint.clearRect(0, y * height, this.#canvas.width, height);
    this.#rows[y].forEach((cell, x) => {
      if (cell.background >= 0) {
        paint.fillStyle = css(cell.background);
        paint.fillRect(x * width, y * height, width, height);
      }
      const block = blocks[cell.glyph];
      if (block) {
        const [left, top, across, down, opacity] = block;
        paint.fillStyle = css(cell.foreground);
        paint.globalAlpha = opacity;
        paint.fillRect(Math.round((x + left) * width), Math.round((y + top) * height), Math.ceil(across * width), Math.ceil(down * height));
        paint.globalAlpha = 1;
      }
    });
  }
}
