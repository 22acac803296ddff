// A person's record: another name in every game, or one record out of two.
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { Choices, OneField } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { useView } from "../server.js";
import { openDialog } from "../store.js";
import { t } from "../words.js";

function Person({ name }) {
  const [into, setInto] = useState(null);
  const everyone = useView("/_/statistics")?.players ?? [];
  const rivals = everyone.find((player) => player.name === name)?.rivals ?? [];
  const others = everyone.filter(
    (other) => other.name !== name && !rivals.some((rival) => rival.name === other.name),
  );
  return html`
    <${Dialog} title=${name}>
      <${OneField} label=${t`Name`} button=${t`Rename`} start=${name} onSubmit=${(to) => tapAndClose({ type: "rename_person", name, to })} />
      <p class="soft">${t`Their games, colour and coach stay with them.`}</p>
      <h3>${t`Same person as`}</h3>
      ${others.length === 0 && html`<p class="soft">${t`There is no other record that could be theirs.`}</p>`}
      <${Choices} label=${t`Same person as`} value=${into} onChoose=${setInto}
        choices=${others.map((other) => ({ value: other.name, label: other.name }))} />
      ${
        into &&
        html`
          <p>${t`All of ${html`<bdi>${name}</bdi>`}’s games will be ${html`<bdi>${into}</bdi>`}’s. This cannot be undone.`}</p>
          <button class="danger" onClick=${() => tapAndClose({ type: "merge_people", name, into })}>${t`Merge the two records`}</button>`
      }
    <//>`;
}

export const openPerson = (name) => openDialog(() => html`<${Person} name=${name} />`);
