// Props of the records' components. They join those in page.d.ts.
interface Named {
  whoIs: Server.WhoIs[];
}
