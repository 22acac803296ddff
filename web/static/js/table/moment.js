// A banner for a bank, hot dice, a bust, going down, a long chain and a new leader. It lies over the headline,
// where there is nothing to tap, and leaves by itself.
import { range } from "../format.js";
import { html, useRef } from "../preact.js";

const SPARKS = 16;

/** The latest call with a banner that is new since this screen opened, for as long as that call stays true. */
function useMoment(/** @type {Call[]} */ calls) {
  const memory = useRef({ seen: calls.map((call) => call.id), id: null }).current;
  const fresh = calls.filter((call) => call.banner && !call.rewritten && !memory.seen.includes(call.id));
  memory.id = fresh.at(-1)?.id ?? memory.id;
  memory.seen = calls.map((call) => call.id);
  const at = memory.seen.indexOf(memory.id);
  // "Bust!" over the next player's dice would be taken for theirs.
  const overtaken =
    calls[at]?.kind === "bust" && calls.slice(at).some((call) => ["throw", "question"].includes(call.kind));
  if (at < 0 || overtaken) memory.id = null;
  return memory.id && calls[at];
}

export const Sparks = () => html`
  <span class="sparks" aria-hidden="true">
    ${range(SPARKS).map((n) => html`<i class="colour-${n % 12}" style=${{ "--turn": `${n / SPARKS}turn` }} />`)}
  </span>`;

export function Moment(/** @type {Props} */ { game }) {
  const call = useMoment(game.calls);
  if (!call) return null;
  return html`
    <div key=${call.id} class="moment for-${call.kind}" aria-hidden="true">
      ${!["bust", "bank"].includes(call.kind) && html`<${Sparks} />`}<b data-words=${call.banner} />
    </div>`;
}
