// Lets the reader play a figure's game. The build has worked out every position and every
// reply, so this knows no rules. They are fetched when the figure is first used.
"use strict";

/** @type {Script<"job">} */ (document.currentScript).saltusExport = (saltus) => {
  const { all, add } = saltus;
  const [DRAWN, WON, NONE] = [1, 2, -1];
  /** The milliseconds for which the reader's move stands alone. */
  const pause = 550;

  /** @typedef {{move: number, fate: number, reply: number, next: number}} Choice */
  /** @typedef {{board: Board, act: (action: string) => void, touch: (place: number) => void}} Table */

  /** @type {(figure: HTMLElement, game: Game, draw: Exports["play-board.js"]) => Table} */
  function setOut(figure, game, draw) {
    const part = (/** @type {string} */ selector) => all(selector, figure)[0];
    const button = (/** @type {string} */ name) => part(`button[name="${name}"]`);
    const { reader = "", computer = "", prompt = "" } = part(".play").dataset;
    const [other, otherInside] = [computer || "The computer", computer || "the computer"];
    const list = part(".play-moves");

    /** @type {Choice[]} the reader's moves so far */
    let line = [];
    /** @type {number[]} the places touched on the way to the next */
    let touched = [];
    let [isSecond, isHinting] = [false, false];
    /** It runs while the last reply is held back. */
    let timer = 0;

    /** @returns {Choice[]} those of the line, after the computer's opening as if that were a reply */
    const steps = () => (isSecond ? [{ move: NONE, fate: 0, reply: game.opening[0], next: game.opening[1] }, ...line] : line);

    /** @returns {Choice[]} */
    function choices() {
      const numbers = timer ? [] : (game.turns[steps().at(-1)?.next ?? 0] ?? []);
      return Array.from({ length: numbers.length / 4 }, (_, i) => {
        const [move, fate, reply, next] = numbers.slice(4 * i, 4 * i + 4);
        return { move, fate, reply, next };
      });
    }

    /** @type {(choice: Choice, begun: number[]) => number[][]} what is still to be touched, in each way to make a move */
    const waysOn = ({ move }, begun) =>
      (game.moves[move].touches ?? [[]]).filter((way) => begun.every((place, i) => way[i] === place)).map((way) => way.slice(begun.length));
    const allowedBy = (/** @type {number[]} */ begun) => choices().filter((choice) => waysOn(choice, begun).length > 0);
    /** @type {(choice: Choice, begun: number[]) => boolean} */
    const isComplete = (choice, begun) => waysOn(choice, begun).some((way) => way.length === 0);
    const nextPlaces = (/** @type {Choice[]} */ some) => some.flatMap((choice) => waysOn(choice, touched).flatMap((way) => way.slice(0, 1)));

    /** @type {(move: number) => Map<number, number>} the new look of each place that it changes */
    function changesOf(move) {
      const numbers = game.moves[move]?.changes ?? [];
      return new Map(numbers.flatMap((place, i) => (i % 2 ? [] : [[place, numbers[i + 1]]])));
    }

    /** @param {Choice[]} some of which the board shows, faintly, what they all do */
    function foresee(some) {
      const [first = [], ...rest] = some.map(({ move }) => changesOf(move));
      board.foresee(new Map([...first].filter(([place, look]) => rest.every((changes) => changes.get(place) === look))));
    }

    /** @returns {Choice[]} those that win, or else those that do not lose */
    function bestChoices() {
      const fate = Math.max(DRAWN, ...choices().map(({ fate }) => fate));
      return choices().filter((choice) => choice.fate === fate);
    }

    /** @returns {string} who has won, if the game is over */
    function result() {
      if (timer || choices().length > 0) return "";
      const isStuck = steps().at(-1)?.reply !== NONE;
      const winner = isStuck === game.misere ? "You win" : `${other} wins`;
      if (game.misere && line.length > 0) return `${winner}: ${isStuck ? otherInside : "you"} made the last move.`;
      return `${winner}: ${isStuck ? "you have" : `${otherInside} has`} no move.`;
    }

    function hint() {
      const [best, total] = [bestChoices(), choices().length];
      if (best.length === 0) return "No move wins from here.";
      if (best[0].fate !== WON) return "No move wins from here, but these hold a draw.";
      return total === 1 ? "Your only move wins." : `Of your ${total} moves, ${best.length} ${best.length > 1 ? "win" : "wins"}.`;
    }

    function howToGoOn() {
      const next = new Set(nextPlaces(choices()));
      const isAgain = next.delete(touched[touched.length - 1]);
      if (isAgain) return next.size > 0 ? "Touch it again, or another that is marked." : "Touch it again.";
      return next.size > 0 ? "Now touch one that is marked." : "Now choose a move from the list.";
    }

    /** @returns {string} what has just happened, or what to do */
    function remark() {
      const last = steps().at(-1);
      const says = (/** @type {number} */ move) => game.moves[move].says;
      if (touched.length > 0) return `You have touched ${game.places[touched[touched.length - 1]].name}. ${howToGoOn()}`;
      const news = [];
      if (last && !timer && last.reply !== NONE) news.push(`${other}’s move: ${says(last.reply)}.`);
      else if (last && last.move !== NONE) news.push(`Your move: ${says(last.move)}.`);
      if (isHinting && choices().length > 0) news.push(hint());
      else if (line.length === 0 && choices().length > 0) news.push(prompt);
      return news.join(" ");
    }

    /** Offers as buttons the moves that touches cannot tell apart, and those that have been asked for. */
    function listMoves() {
      const bestFate = isHinting && bestChoices()[0]?.fate;
      const hadFocus = list.contains(document.activeElement);
      list.replaceChildren();
      const listed = allowedBy(touched).filter((choice) => isComplete(choice, touched) || choice.fate === bestFate);
      const beginning = (/** @type {Choice} */ choice) => waysOn(choice, [])[0][0] ?? -1;
      for (const choice of listed.sort((a, b) => beginning(a) - beginning(b))) {
        const { says } = game.moves[choice.move];
        const offer = add(list, "button", { type: "button", textContent: says, onclick: () => play(choice) });
        if (choice.fate === bestFate) Object.assign(offer, { className: "best", ariaLabel: `${says} (${choice.fate === WON ? "wins" : "draws"})` });
        offer.onpointerenter = offer.onfocus = () => foresee([choice]);
        offer.onpointerleave = offer.onblur = () => foresee([]);
      }
      if (hadFocus) (all("button", list)[0] ?? list).focus({ preventScroll: true });
    }

    function update() {
      const made = steps().flatMap(({ move, reply }) => [move, reply]).slice(0, timer ? -1 : undefined);
      const looks = [...game.start];
      for (const move of made) for (const [place, look] of changesOf(move)) looks[place] = look;
      board.show(looks, {
        open: touched.length > 0 ? [] : nextPlaces(choices()),
        next: touched.length > 0 ? nextPlaces(choices()) : [],
        chosen: touched,
        best: isHinting ? nextPlaces(bestChoices()) : [],
        last: timer || touched.length > 0 ? [] : [...changesOf(steps().at(-1)?.reply ?? NONE).keys()],
      });
      foresee(touched.length > 0 ? allowedBy(touched) : []);
      listMoves();
      // It never shrinks, so that the buttons stay under the finger.
      part("[role=status]").style.minHeight = `${part("[role=status]").getBoundingClientRect().height}px`;
      const end = result();
      part(".play").dataset.state = end ? (end.startsWith("You") ? "won" : "lost") : timer ? "waiting" : "turn";
      part(".play-turn").textContent = end || (timer ? `${other}’s turn…` : `Your turn${reader && `, as ${reader}`}.`);
      part(".play-remark").textContent = remark();
      button("undo").ariaDisabled = button("again").ariaDisabled = String(line.length + touched.length === 0);
      button("swap").textContent = isSecond ? "Go first" : "Go second";
      button("hint").ariaPressed = String(isHinting);
    }

    /** @type {(moves: Choice[], isNew?: boolean) => void} a reply that is new comes after a pause */
    function goTo(moves, isNew) {
      clearTimeout(timer);
      [line, touched, timer] = [moves, [], 0];
      if (isNew && (steps().at(-1)?.reply ?? NONE) !== NONE) timer = window.setTimeout(() => goTo(line), pause);
      update();
    }

    const play = (/** @type {Choice} */ choice) => goTo([...line, choice], true);

    /** @type {(place: number) => number[]} a touch goes on with a move, or else begins another, or else calls it off */
    const after = (place) => [[...touched, place], touched.includes(place) ? [] : [place]].find((begun) => allowedBy(begun).length > 0) ?? [];

    /** @param {number} place */
    function touch(place) {
      touched = after(place);
      const allowed = allowedBy(touched);
      if (touched.length > 0 && allowed.length === 1 && isComplete(allowed[0], touched)) play(allowed[0]);
      else update();
    }

    /** @param {number} place */
    function point(place) {
      const begun = after(place).length > touched.length ? after(place) : touched;
      foresee(begun.length > 0 ? allowedBy(begun) : []);
    }

    /** @param {string} action the name of a button */
    function act(action) {
      if (action === "play" && !board.focus()) (all("button", list)[0] ?? list).focus();
      if (action === "undo") goTo(touched.length > 0 ? line : line.slice(0, -1));
      if (action === "swap") isSecond = !isSecond;
      if (action === "swap" || action === "again") goTo([], true);
      if (action === "hint") isHinting = !isHinting;
      update();
    }

    const board = draw(part(".play-table"), game, { touch, point });
    [button("play").hidden, button("undo").hidden] = [true, false];
    update();
    return { board, act, touch };
  }

  /** @type {WeakMap<Element, Table>} */
  const tables = new WeakMap();

  /** @type {(figure: HTMLElement) => Promise<Table | undefined>} */
  async function wake(figure) {
    const [status] = all(".play-remark", figure);
    const waiting = setTimeout(() => (status.textContent = "Loading…"), 300);
    const parts = await Promise.all([saltus.data("game", figure.dataset.play ?? ""), saltus.use("play-board.js")]).catch(() => null);
    clearTimeout(waiting);
    if (!parts) status.textContent = "The game could not be loaded. Press Play to try again.";
    else if (!tables.has(figure)) tables.set(figure, setOut(figure, ...parts));
    return tables.get(figure);
  }

  /** @type {(target: EventTarget | null, selector: string) => [HTMLElement, HTMLElement] | []} that part of a game, and its figure */
  function partAt(target, selector) {
    const part = target instanceof Element ? target.closest(selector) : null;
    const figure = part?.closest("[data-play]");
    return part instanceof HTMLElement && figure instanceof HTMLElement ? [part, figure] : [];
  }

  addEventListener("pointerover", ({ target, pointerType }) => {
    const [, figure] = partAt(target, ".play .drawing");
    if (figure && pointerType === "mouse" && !tables.has(figure)) wake(figure);
  });
  addEventListener("click", async ({ target, clientX, clientY }) => {
    const [part, figure] = partAt(target, ".play .drawing, .play-buttons button");
    if (!part || !figure) return;
    // The first touch comes before there is a board to take it, and the page may have moved since.
    const { x, y, width, height } = part.getBoundingClientRect();
    const table = await (tables.get(figure) ?? wake(figure));
    if (part instanceof HTMLButtonElement) table?.act(part.name);
    else table?.touch(table.board.placeAt((clientX - x) / width, (clientY - y) / height));
  });
  // If the board arrives while the button is down, the click goes to what holds both it and the plain diagram.
  addEventListener("click", ({ target, clientX, clientY }) => {
    const [holder, figure] = partAt(target, ".play-table.live");
    const table = figure && target === holder && tables.get(figure);
    if (!table) return;
    const { x, y, width, height } = all(".play-board", figure)[0].getBoundingClientRect();
    const place = table.board.placeAt((clientX - x) / width, (clientY - y) / height);
    if (place >= 0) table.touch(place);
  });
};
