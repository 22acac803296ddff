// A ribbon for hot dice, a bust, going down and the win. It takes no taps and leaves by itself.
import { playerOf, range } from "../format.js";
import { html, useRef } from "../preact.js";

const SPARKS = 14;

/** The latest such call that came while this screen was looking, for as long as it holds. */
function useMoment(calls, kinds) {
  const memory = useRef({ seen: calls.map((call) => call.id), id: null }).current;
  const fresh = calls.filter((call) => kinds.includes(call.kind) && !memory.seen.includes(call.id));
  memory.id = fresh.at(-1)?.id ?? memory.id;
  memory.seen = calls.map((call) => call.id);
  const at = memory.seen.indexOf(memory.id);
  // "Bust!" under the next player's dice would be taken for theirs.
  const overtaken =
    calls[at]?.kind === "bust" && calls.slice(at).some((call) => ["throw", "question"].includes(call.kind));
  if (at < 0 || overtaken) memory.id = null;
  return memory.id && calls[at];
}

export function Moment({ game }) {
  const words = { win: "Winner!", hot: "Hot dice!", open: "is down!", bust: `${game.rules.bust_word}!` };
  const call = useMoment(game.calls, Object.keys(words));
  if (!call) return null;
  // Going down is often learnt from the next player's throw, so its ribbon says whose it is.
  const who = call.kind === "open" ? `${playerOf(game, call.player)?.name ?? ""} ` : "";
  const spark = (n) => html`<i class="colour-${n % 12}" style=${{ "--turn": `${n / SPARKS}turn` }} />`;
  return html`
    <div key=${call.id} class="moment ${call.kind}" aria-hidden="true">
      ${call.kind !== "bust" && range(SPARKS).map(spark)}
      <b data-words=${who + words[call.kind]} />
    </div>`;
}
