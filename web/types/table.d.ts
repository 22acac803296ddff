// Props of the table's own components. They join those in page.d.ts.
interface Named {
  addend: Server.Addend;
  standings: Server.HeadToHead;
}
