// The props of the camera's screens and parts.
interface Named {
  about: Server.About;
  check: Server.CheckView;
  picture: Server.PictureView;
  report: Server.ReportView;
  trouble: Server.TroubleView;
}
