// A ribbon for hot dice, a bust, going down and the win. It takes no taps and leaves by itself.
import { range } from "../format.js";
import { html, useRef } from "../preact.js";

const SPARKS = 14;

export function Moment({ game }) {
  const words = { win: "Winner!", hot: "Hot dice!", open: "Down!", bust: `${game.rules.bust_word}!` };
  const old = useRef(game.calls.map((call) => call.id)); // what had happened before this screen was looking
  const call = game.calls.filter(({ kind, id }) => kind in words && !old.current.includes(id)).at(-1);
  if (!call) return null;
  return html`
    <div key=${call.id} class="moment ${call.kind}" aria-hidden="true">
      ${
        call.kind !== "bust" &&
        range(SPARKS).map(
          (n) => html`<i class="colour-${n % 12}" style=${{ "--turn": `${n / SPARKS}turn` }} />`,
        )
      }
      <b data-words=${words[call.kind]} />
    </div>`;
}
