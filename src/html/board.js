// The board of the site and of the exported pages. It knows no rules: it draws what it is given, and reports which of
// the given moves the user has chosen.

/**
 * @typedef {object} Arrow
 * @property {string} move Such as "e2e4". A move from a square to itself is a ring.
 * @property {"played" | "best" | "bad" | "other"} [kind]
 * @property {string} [label] One or two characters, such as the number of a move in its series.
 */

/**
 * @typedef {object} View
 * @property {string} fen Only its first field is read.
 * @property {string | string[] | null} [areas] The rectangles of Guschess, such as "a2-b3 d4-d5".
 * @property {string[]} [last] The moves of the last turn. The newest is marked more strongly.
 * @property {string | null} [check] The square of a king in check.
 * @property {string[]} [moves] What the user may play, such as "e2e4" and "e7e8q".
 * @property {boolean} [compulsory] Whether those moves are compulsory captures.
 * @property {Arrow[]} [arrows]
 * @property {boolean} [animate] False to have the men jump to their places.
 * @property {boolean} [editing] Lets the user set the men up freely.
 */

/**
 * @typedef {object} Settings
 * @property {string} [pieces] The address of pieces.svg, unless that is part of the page.
 * @property {(move: string) => void} [onMove] Gets one of the view's moves. The board does not play it.
 * @property {(from: string, to: string | null) => void} [onRefuse] Gets a try that is none of the view's moves.
 * @property {(placement: string) => void} [onEdit] Gets the first field of the FEN after each change in set-up mode.
 */

/** @typedef {Map<string, string>} Men From a square, such as "e1", to its man, such as "wk". */

/**
 * @typedef {object} Drag
 * @property {number} pointer
 * @property {string | null} from Null for a man from the palette.
 * @property {string} man
 * @property {number} x Where the press began.
 * @property {number} y
 * @property {() => void} onTap What to do if the pointer goes up where it went down.
 * @property {SVGElement} [ghost] The man under the pointer, once that has moved.
 */

/** The milliseconds that a man takes to slide to his square. */
export const MOVE_MS = 180;

const FILES = "abcdefgh";
const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
/** @type {Record<string, string>} */
const PIECE_NAMES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
/** @type {Record<string, [number, number]>} */
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The pixels that a pointer must travel before a press becomes a drag. */
const DRAG_DISTANCE = 5;

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A new element. Its text stays text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The picture of a man, such as "wq".
 * @param {string} man
 * @param {string} pieces The address of pieces.svg, unless that is part of the page.
 */
export function pieceIcon(man, pieces = "") {
  const drawing = svg("use", { href: `${pieces}#${man}` });
  return svg("svg", { class: "piece", viewBox: "0 0 100 100", "aria-hidden": "true" }, drawing);
}

/** @param {string} man */
function nameOf(man) {
  return `${man[0] === "w" ? "white" : "black"} ${PIECE_NAMES[man[1]]}`;
}

/** @param {string} letter As in a FEN. */
function manOf(letter) {
  return (letter < "a" ? "w" : "b") + letter.toLowerCase();
}

/**
 * @param {string} fen
 * @returns {Men}
 */
function readMen(fen) {
  const letters = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (count) => ".".repeat(Number(count)));
  const men = new Map();
  SQUARES.forEach((square, index) => {
    if (/[kqrbnp]/i.test(letters[index] ?? "")) men.set(square, manOf(letters[index]));
  });
  return men;
}

/** @param {Men} men */
function writeMen(men) {
  const letters = SQUARES.map((square) => {
    const man = men.get(square) ?? "b.";
    return (man[0] === "w" ? man[1].toUpperCase() : man[1]) + (/^h[2-8]/.test(square) ? "/" : "");
  });
  return letters.join("").replace(/\.+/g, (run) => String(run.length));
}

/** @param {string} move */
const origin = (move) => move.slice(0, 2);
/** @param {string} move */
const destination = (move) => move.slice(2, 4);

export class Board {
  #root;
  #settings;
  #grid = html("div", { class: "squares", role: "grid", "aria-label": "Board" });
  #areaLayer = svg("svg", { class: "layer", viewBox: "0 0 800 800", "aria-hidden": "true" });
  #menLayer = html("div", { class: "layer" });
  #arrowLayer = svg("svg", { class: "layer arrows", viewBox: "0 0 800 800", "aria-hidden": "true" });
  #speaker = html("div", { class: "visually-hidden", "aria-live": "polite" });
  #cells = new Map(SQUARES.map((square) => [square, html("div", { role: "gridcell", "data-square": square })]));
  /** @type {View} */
  #view = { fen: "8/8/8/8/8/8/8/8" };
  /** @type {Men} */
  #men = new Map();
  /** @type {Map<string, SVGElement>} */
  #pictures = new Map();
  #flipped = false;
  /** The square that has the keyboard's focus when the board has it. */
  #cursor = "e2";
  /** @type {string | null} */
  #selected = null;
  /** @type {Drag | null} */
  #drag = null;
  /** The square on which a man has just been dropped. He must not slide there once more. */
  #dropped = "";
  /** @type {HTMLElement | null} */
  #chooser = null;
  /** In set-up mode: "move", "remove" or a man. */
  #tool = "move";
  /** @type {HTMLElement | null} */
  #palette = null;

  /**
   * @param {HTMLElement} root Becomes the board.
   * @param {Settings} settings
   */
  constructor(root, settings = {}) {
    this.#root = root;
    this.#settings = settings;
    root.classList.add("board");
    root.replaceChildren(this.#grid, this.#areaLayer, this.#menLayer, this.#arrowLayer, this.#speaker);
    this.#grid.setAttribute(
      "aria-description",
      "The arrow keys go from square to square. Enter picks a man up and puts him down. M finds the next move.",
    );
    this.#grid.addEventListener("pointerdown", (event) => this.#press(event));
    // The focus stays where it is, so that the page's own arrow keys go on working after a click.
    this.#grid.addEventListener("mousedown", (event) => event.preventDefault());
    // A screen reader clicks without a pointer.
    this.#grid.addEventListener("click", (event) => {
      const square = event.target instanceof HTMLElement && event.target.dataset.square;
      if (square && event.detail === 0) this.#choose(square);
    });
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    this.#followPointer(this.#grid);
    this.#layOut();
  }

  /** Whether Black is at the bottom. */
  get flipped() {
    return this.#flipped;
  }

  set flipped(flipped) {
    if (flipped === this.#flipped) return;
    this.#flipped = flipped;
    this.#cancel();
    this.#layOut();
  }

  /**
   * Draws a view in place of the last. A man in the user's hand stays there if the men and the moves are the same.
   * @param {View} view
   */
  show(view) {
    const men = readMen(view.fen);
    const offer = (/** @type {View} */ { moves, editing }) => `${moves ?? []} ${Boolean(editing)}`;
    if (writeMen(men) !== writeMen(this.#men) || offer(view) !== offer(this.#view)) this.#cancel();
    this.#view = view;
    this.#setMen(men, view.animate ?? !view.editing);
    this.#draw();
  }

  /**
   * Has a screen reader say something.
   * @param {string} text
   */
  announce(text) {
    this.#speaker.textContent = text;
  }

  focus() {
    this.#cell(this.#cursor).focus();
  }

  /** The tools of set-up mode, for the page to put near the board. */
  palette() {
    if (this.#palette) return this.#palette;
    const tools = [..."KQRBNP"].map(manOf).concat("move", [..."kqrbnp"].map(manOf), "remove");
    const buttons = tools.map((tool) => {
      const isMan = tool.length === 2;
      const label = isMan ? nameOf(tool) : `${tool} men`;
      const button = html("button", { type: "button", "data-tool": tool, "aria-label": label, title: label });
      button.addEventListener("click", () => this.#takeTool(tool));
      if (!isMan) return fill(button, { class: "icon", "data-icon": tool }, []);
      button.addEventListener("pointerdown", (event) => this.#beginDrag(event, null, tool, () => {}));
      this.#followPointer(button);
      return fill(button, {}, [pieceIcon(tool, this.#settings.pieces)]);
    });
    this.#palette = html("div", { class: "palette", role: "group", "aria-label": "Men to set up" }, ...buttons);
    this.#takeTool(this.#tool);
    return this.#palette;
  }

  // Geometry

  /** @param {string} square */
  #cell(square) {
    return /** @type {HTMLElement} */ (this.#cells.get(square));
  }

  /**
   * The column and the row on the screen, from the top left.
   * @param {string} square
   */
  #place(square) {
    const index = this.#flipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
    return [index % 8, Math.floor(index / 8)];
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #squareAt(column, row) {
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    return SQUARES[this.#flipped ? 63 - 8 * row - column : 8 * row + column];
  }

  /** @param {PointerEvent} event */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    return this.#squareAt(Math.floor((8 * (clientX - left)) / width), Math.floor((8 * (clientY - top)) / width));
  }

  /** @param {string} square */
  #translation(square) {
    const [column, row] = this.#place(square);
    return `translate(${100 * column}%, ${100 * row}%)`;
  }

  // Drawing

  #layOut() {
    const hadFocus = this.#grid.contains(document.activeElement);
    const squares = this.#flipped ? SQUARES.toReversed() : SQUARES;
    const rows = Array.from({ length: 8 }, () => html("div", { role: "row" }));
    for (const square of squares) {
      const [column, row] = this.#place(square);
      const cell = this.#cell(square);
      cell.classList.toggle("dark", (column + row) % 2 === 1);
      cell.replaceChildren();
      if (column === 0) cell.append(html("span", { class: "rank", "aria-hidden": "true" }, square[1]));
      if (row === 7) cell.append(html("span", { class: "file", "aria-hidden": "true" }, square[0]));
      rows[row].append(cell);
    }
    this.#grid.replaceChildren(...rows);
    this.#root.classList.toggle("flipped", this.#flipped);
    this.#pictures.forEach((picture, square) => (picture.style.transform = this.#translation(square)));
    this.#draw();
    if (hadFocus) this.focus();
  }

  /**
   * Each man who is new on his square slides there from the nearest square that one like him has left.
   * @param {Men} men
   * @param {boolean} animate
   */
  #setMen(men, animate) {
    const old = this.#men;
    const left = new Set([...old.keys()].filter((square) => old.get(square) !== men.get(square)));
    const slides = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const square of left) {
      const picture = /** @type {SVGElement} */ (this.#pictures.get(square));
      this.#pictures.delete(square);
      if (slides && men.has(square) && square !== this.#dropped) {
        picture.animate({ opacity: [1, 1, 0] }, MOVE_MS).onfinish = () => picture.remove();
      } else {
        picture.remove();
      }
    }
    for (const [square, man] of men) {
      if (old.get(square) === man) continue;
      const picture = pieceIcon(man, this.#settings.pieces);
      picture.style.transform = this.#translation(square);
      this.#pictures.set(square, picture);
      this.#menLayer.append(picture);
      const [column, row] = this.#place(square);
      const distance = (/** @type {string} */ other) => {
        const [otherColumn, otherRow] = this.#place(other);
        return Math.hypot(column - otherColumn, row - otherRow);
      };
      const alike = [...left].filter((other) => old.get(other) === man).sort((a, b) => distance(a) - distance(b));
      const last = this.#view.last?.at(-1) ?? "";
      const from = destination(last) === square && left.has(origin(last)) ? origin(last) : alike[0];
      left.delete(from);
      if (slides && from && square !== this.#dropped) {
        const transform = [this.#translation(from), this.#translation(square)];
        picture.animate({ transform }, { duration: MOVE_MS, easing: "ease-out" });
      }
    }
    if (writeMen(men) !== writeMen(old)) this.#dropped = "";
    this.#men = men;
  }

  #draw() {
    this.#drawSquares();
    this.#drawAreas();
    this.#drawArrows();
  }

  #drawSquares() {
    const { last = [], moves = [], check, compulsory, editing } = this.#view;
    const ends = (/** @type {string[]} */ list) => list.flatMap((move) => [origin(move), destination(move)]);
    const newest = ends(last.slice(-1));
    const earlier = ends(last);
    const origins = moves.map(origin);
    const targets = this.#targets();
    const victims = compulsory && !this.#selected ? moves.map(destination) : [];
    const areas = this.#areas();
    for (const [square, cell] of this.#cells) {
      const man = this.#men.get(square);
      const area = areas.find(([low, high]) => [0, 1].every((i) => low[i] <= square[i] && square[i] <= high[i]));
      const marks = {
        area: Boolean(area),
        last: newest.includes(square),
        earlier: earlier.includes(square) && !newest.includes(square),
        check: square === check,
        selected: square === this.#selected,
        target: targets.includes(square),
        movable: origins.includes(square) || Boolean(editing && man),
        must: Boolean(compulsory) && origins.includes(square),
        victim: victims.includes(square),
      };
      for (const [name, isOn] of Object.entries(marks)) cell.classList.toggle(name, isOn);
      if (man) cell.dataset.man = man;
      else delete cell.dataset.man;
      const words = [
        square,
        man && nameOf(man),
        area && `area ${area.join(" to ")}`,
        marks.check && "in check",
        marks.must && "must capture",
        marks.target && "legal move",
      ];
      cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
      cell.setAttribute("aria-selected", String(marks.selected));
      cell.tabIndex = square === this.#cursor ? 0 : -1;
    }
  }

  /** The lower left and the upper right square of each area. */
  #areas() {
    return [...String(this.#view.areas ?? "").matchAll(/([a-h])([1-8])-([a-h])([1-8])/g)].map(([, ...parts]) => {
      const files = [parts[0], parts[2]].sort();
      const ranks = [parts[1], parts[3]].sort();
      return [files[0] + ranks[0], files[1] + ranks[1]];
    });
  }

  #drawAreas() {
    const outlines = this.#areas().map((corners) => {
      const [x, y] = [0, 1].map((axis) => corners.map((square) => 100 * this.#place(square)[axis]));
      return `M${Math.min(...x)} ${Math.min(...y)}H${Math.max(...x) + 100}V${Math.max(...y) + 100}H${Math.min(...x)}z`;
    });
    this.#areaLayer.replaceChildren(...(outlines.length ? [svg("path", { class: "walls", d: outlines.join("") })] : []));
  }

  #drawArrows() {
    /** @type {number[][]} */
    const taken = [];
    /** @type {SVGElement[]} */
    const labels = [];
    const shafts = (this.#view.arrows ?? []).map(({ move, kind = "played", label }) => {
      const [x, y] = this.#place(origin(move)).map((index) => 100 * index + 50);
      const [toX, toY] = this.#place(destination(move)).map((index) => 100 * index + 50);
      const length = Math.hypot(toX - x, toY - y);
      if (length === 0) return svg("circle", { class: `arrow ring ${kind}`, cx: x, cy: y, r: 45 });
      if (label) {
        // A label slides along its arrow to keep clear of the earlier ones.
        const room = (/** @type {number[]} */ [a, b]) => Math.min(40, ...taken.map(([c, d]) => Math.hypot(a - c, b - d)));
        const parts = length > 150 ? [0.42, 0.3, 0.55, 0.18, 0.68, 0.05] : [0.2, 0.35, 0.05];
        const spots = parts.map((part) => [x + (toX - x) * part, y + (toY - y) * part]);
        const [cx, cy] = spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
        taken.push([cx, cy]);
        const disc = svg("circle", { cx, cy, r: 18 });
        labels.push(svg("g", { class: `label ${kind}` }, disc, svg("text", { x: cx, y: cy + 8.5 }, label)));
      }
      const transform = `translate(${x} ${y})rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
      return svg("path", { class: `arrow ${kind}`, d: `M14-6.5H${length - 50}v-12l32 18.5-32 18.5v-12H14z`, transform });
    });
    this.#arrowLayer.replaceChildren(...shafts, ...labels);
  }

  // Choosing a move

  /** @param {string | null} square */
  #movesFrom(square) {
    return (this.#view.moves ?? []).filter((move) => origin(move) === square);
  }

  #targets() {
    return this.#movesFrom(this.#selected).map(destination);
  }

  /** @param {string | null} square */
  #select(square) {
    this.#selected = square;
    this.#drawSquares();
  }

  /** Puts down whatever the user has in hand. */
  #cancel() {
    this.#endDrag();
    this.#closeChooser();
    this.#selected = null;
  }

  /**
   * What a click or Enter does on a square.
   * @param {string} square
   */
  #choose(square) {
    const from = this.#selected;
    const man = this.#men.get(square);
    const [someMove] = this.#view.moves ?? [];
    if (this.#view.editing) {
      if (this.#tool !== "move") this.#edit(null, square, this.#tool === man ? "remove" : this.#tool);
      else if (from && from !== square) this.#edit(from, square, this.#men.get(from) ?? "remove");
      else this.#select(man && !from ? square : null);
    } else if (from === square) {
      this.#select(null);
    } else if (from && this.#targets().includes(square)) {
      this.#attempt(from, square);
    } else if (this.#movesFrom(square).length > 0) {
      this.#select(square);
      this.announce(`${nameOf(man ?? "")} on ${square} can go to ${[...new Set(this.#targets())].join(", ")}`);
    } else if (someMove && man?.[0] === this.#men.get(origin(someMove))?.[0]) {
      this.#select(null);
      this.#settings.onRefuse?.(square, null);
    } else if (from) {
      this.#attempt(from, square);
    }
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #attempt(from, to) {
    const moves = this.#movesFrom(from).filter((move) => destination(move) === to);
    this.#select(null);
    if (moves.length === 0) this.#settings.onRefuse?.(from, to);
    else if (moves.length === 1) this.#settings.onMove?.(moves[0]);
    else this.#openChooser(moves);
  }

  /** @param {string[]} moves The promotions of one pawn on one square. */
  #openChooser(moves) {
    const side = this.#men.get(origin(moves[0]))?.[0];
    const [column, row] = this.#place(destination(moves[0]));
    const order = (/** @type {string} */ move) => "qnrbk".indexOf(move[4]);
    const buttons = moves.toSorted((a, b) => order(a) - order(b)).map((move, index) => {
      const attributes = { type: "button", "data-piece": move[4], "aria-label": PIECE_NAMES[move[4]] };
      const button = html("button", attributes, pieceIcon(side + move[4], this.#settings.pieces));
      button.style.left = `${12.5 * column}%`;
      button.style.top = `${12.5 * (row < 4 ? row + index : row - index)}%`;
      button.addEventListener("click", () => {
        this.#closeChooser();
        this.#settings.onMove?.(move);
      });
      return button;
    });
    const chooser = html("div", { class: "promotion", role: "dialog", "aria-label": "Promote to" }, ...buttons);
    // The finger that has opened the chooser must not choose as well, so a click counts only after a new press.
    let isPressed = false;
    chooser.addEventListener("pointerdown", () => (isPressed = true));
    chooser.addEventListener("mousedown", (event) => event.preventDefault());
    const screen = (/** @type {MouseEvent} */ event) => {
      if (!isPressed && event.detail > 0) event.stopPropagation();
      else if (event.target === chooser) this.#closeChooser();
    };
    chooser.addEventListener("click", screen, { capture: true });
    chooser.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      event.stopPropagation();
      if (event.key === "Enter" || event.key === " ") return;
      event.preventDefault();
      const [right, down] = CURSOR_STEPS[event.key] ?? [0, 0];
      const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : right + (row < 4 ? down : -down);
      const focused = buttons.findIndex((button) => button === document.activeElement);
      buttons.at((focused + step) % buttons.length)?.focus();
      if (event.key === "Escape") this.#closeChooser();
      else buttons.find((button) => button.dataset.piece === event.key.toLowerCase())?.click();
    });
    chooser.toggleAttribute("data-from-keys", this.#grid.contains(document.activeElement));
    this.#dropped = "";
    this.#chooser = chooser;
    this.#root.append(chooser);
    buttons[0].focus({ preventScroll: true });
  }

  #closeChooser() {
    if (this.#chooser?.hasAttribute("data-from-keys")) this.focus();
    this.#chooser?.remove();
    this.#chooser = null;
  }

  // Setting up

  /** @param {string} tool */
  #takeTool(tool) {
    this.#tool = tool;
    this.#select(null);
    for (const button of this.#palette?.querySelectorAll("button") ?? []) {
      button.setAttribute("aria-pressed", String(button.dataset.tool === tool));
    }
  }

  /**
   * @param {string | null} from A square to clear.
   * @param {string | null} to
   * @param {string} man Or "remove".
   */
  #edit(from, to, man) {
    const men = new Map(this.#men);
    if (from) men.delete(from);
    if (to && man === "remove") men.delete(to);
    else if (to) men.set(to, man);
    this.#selected = null;
    this.show({ ...this.#view, fen: writeMen(men), animate: false });
    this.#settings.onEdit?.(writeMen(men));
  }

  // The pointer

  /** @param {PointerEvent} event */
  #press(event) {
    const square = this.#squareUnder(event);
    if (!square || event.button !== 0 || !event.isPrimary) return;
    const man = this.#men.get(square);
    const choose = () => this.#choose(square);
    this.#cursor = square;
    if (this.#view.editing) {
      if (man) this.#beginDrag(event, square, man, choose);
      else choose();
    } else if (man && square === this.#selected) {
      this.#beginDrag(event, square, man, choose);
    } else {
      const isTarget = this.#targets().includes(square);
      choose();
      if (man && !isTarget && square === this.#selected) this.#beginDrag(event, square, man, () => {});
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {string | null} from
   * @param {string} man
   * @param {() => void} onTap
   */
  #beginDrag(event, from, man, onTap) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#endDrag();
    this.#drag = { pointer: event.pointerId, from, man, x: event.clientX, y: event.clientY, onTap };
    if (event.isTrusted) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  }

  /** @param {HTMLElement} element */
  #followPointer(element) {
    element.addEventListener("pointermove", (event) => this.#moveDrag(event));
    element.addEventListener("pointerup", (event) => this.#drop(event));
    element.addEventListener("pointercancel", () => this.#endDrag());
  }

  /** @param {PointerEvent} event */
  #moveDrag(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_DISTANCE) return;
    if (!drag.ghost) {
      drag.ghost = pieceIcon(drag.man, this.#settings.pieces);
      drag.ghost.classList.add("ghost");
      this.#root.append(drag.ghost);
      this.#pictures.get(drag.from ?? "")?.classList.add("lifted");
    }
    const { left, top, width } = this.#grid.getBoundingClientRect();
    drag.ghost.style.translate = `${event.clientX - left - width / 16}px ${event.clientY - top - width / 16}px`;
    const under = this.#squareUnder(event);
    this.#cells.forEach((cell, square) => cell.classList.toggle("hover", square === under));
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    const to = this.#squareUnder(event);
    this.#endDrag();
    if (!drag.ghost || (to && to === drag.from)) {
      drag.onTap();
    } else if (this.#view.editing) {
      this.#edit(drag.from, to, drag.man);
    } else if (drag.from && to) {
      if (this.#targets().includes(to)) this.#dropped = to;
      this.#attempt(drag.from, to);
    } else {
      this.#select(null);
    }
  }

  #endDrag() {
    this.#drag?.ghost?.remove();
    this.#drag = null;
    this.#pictures.forEach((picture) => picture.classList.remove("lifted"));
    this.#cells.forEach((cell) => cell.classList.remove("hover"));
  }

  // The keyboard

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLElement) this.#cursor = event.target.dataset.square ?? this.#cursor;
    if (key in CURSOR_STEPS) {
      const [column, row] = this.#place(this.#cursor);
      const [right, down] = CURSOR_STEPS[key];
      this.#moveCursor(this.#squareAt(column + right, row + down));
    } else if (key === "Enter" || key === " ") {
      this.#choose(this.#cursor);
    } else if (key === "Escape" && this.#selected) {
      this.#select(null);
    } else if (this.#view.editing && /^([kqrbnp]|Delete|Backspace)$/i.test(key)) {
      this.#edit(null, this.#cursor, key.length === 1 ? manOf(key) : "remove");
    } else if (key.toLowerCase() === "m") {
      const squares = [...new Set(this.#selected ? this.#targets() : this.#view.moves?.map(origin))].sort();
      this.#moveCursor(squares[(squares.indexOf(this.#cursor) + 1) % squares.length]);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {string | null | undefined} square */
  #moveCursor(square) {
    if (!square) return;
    this.#cursor = square;
    this.#drawSquares();
    this.focus();
  }
}
