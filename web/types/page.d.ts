// The names that the page's modules use for what the server sends. contract.d.ts is generated.
import type * as Server from "./contract";

declare global {
  type Snapshot = Server.Snapshot;
  type Action = Server.Contract["action"];
  /** A tap on a throw, before the throw is named. */
  type AboutThrow<Each = Action> = Each extends { throw: number } ? Omit<Each, "throw"> : never;
  type Game = Server.GameView;
  type Sheet = Server.SheetView;
  type Throw = Server.ThrowView;
  type LatestThrow = Server.LatestThrow;
  type Camera = Server.CameraStatus;
  type Call = Server.Call;

  /** A component's props. One name means one thing all over the page. */
  type Props = Partial<Named> & Record<string, any>;
  interface Named {
    snapshot: Snapshot;
    game: Game;
    camera: Camera;
    player: Server.Seat;
    rules: Server.Rules;
    card: Server.CardSection[];
    line: Server.CardLineView;
    thrown: Throw;
    die: Server.DieView;
    keep: Server.KeepView;
    question: Server.QuestionView;
    advice: Server.Advice;
    chances: Server.Chances;
    sheet: Sheet;
    turn: Server.TurnView;
  }

  /** Safari's. */
  interface Navigator {
    audioSession?: { type: string };
  }
}
