// Props of the table's own components. They join those in page.d.ts.
interface Named {
  addend: Server.Addend;
  seat: Draft["seats"][0];
  standings: Server.HeadToHead;
}

/** The game being set up. */
interface Draft {
  seats: { name: string; computer: Server.Seat["computer"]; head_start: number; down: boolean }[];
  /** What stands in the field for another player. */
  next_name: string;
  rules: Rules;
  /** What stands in each rule's "Other" field. */
  typed: Record<string, string>;
  /** What stands in the field for the rules' name. */
  rules_name: string;
  /** The name of saved rules that these would replace, while the page asks whether they may. */
  replacing: string | null;
}
