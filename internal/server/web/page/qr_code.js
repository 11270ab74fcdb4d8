// A QR code, drawn over the grid in squares that are far smaller than its cells.

import { find } from "./dom.js";

/**
 * @param {import("./link.js").QRCode | undefined} code
 * @param {import("./screen.js").Screen} screen
 */
export function showQRCode(code, screen) {
  const canvas = find("#qr-code", HTMLCanvasElement);
  canvas.hidden = !code?.link;
  canvas.setAttribute("aria-label", `A QR code for ${code?.link}`);
  if (!code?.link) {
    return;
  }
  const room = screen.boxOf(code.cells);
  const squares = code.rows.length;
  const pixels = Math.max(Math.floor(Math.min(room.width, room.height) * devicePixelRatio / squares), 1);
  const side = squares * pixels / devicePixelRatio;
  canvas.width = squares * pixels;
  canvas.height = squares * pixels;
  canvas.style.width = `${side}px`;
  canvas.style.left = `${Math.round(room.x + (room.width - side) / 2)}px`;
  canvas.style.top = `${Math.round(room.y + (room.height - side) / 2)}px`;
  const paint = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  code.rows.forEach((row, y) => [...row].forEach((square, x) => {
    paint.fillStyle = square === "1" ? "#000" : "#fff";
    paint.fillRect(x * pixels, y * pixels, pixels, pixels);
  }));
}
