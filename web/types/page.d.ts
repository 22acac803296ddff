// The names that the page's modules use for what the server sends. contract.d.ts is generated, and any
// module may also name a type from there, as `Server.GameView`.
import type { Sender } from "../static/js/sender/sender.js";

declare global {
  /** What a route answers, and what is posted to it. */
  type Answer<Path> = Path extends keyof Server.Answers ? Server.Answers[Path] : object;
  type Sent<Path> = Path extends keyof Server.Bodies ? Server.Bodies[Path] : never;
  type Route = keyof Server.Answers;
  type Refusal = Server.Refusal;

  type Snapshot = Server.Snapshot;
  type Action = Server.TapBody["action"];
  /** A tap on a throw, before the throw is named. */
  type AboutThrow<Each = Action> = Each extends { throw: number } ? Omit<Each, "throw"> : never;
  type Game = Server.GameView;
  type Sheet = Server.SheetView;
  type Throw = Server.ThrowView;
  type LatestThrow = Server.LatestThrow;
  type Camera = Server.CameraStatus;
  type Call = Server.Call;
  type Keep = Server.KeepView;
  type Rules = Server.Rules;
  type Setup = Server.SetupView;
  type RuleOption = Server.OptionView;

  /** A component's props. One name means one thing all over the page. */
  type Props = Partial<Named> & Record<string, any>;
  interface Named {
    snapshot: Snapshot;
    game: Game;
    camera: Camera;
    player: Server.Seat;
    players: Server.Seat[];
    rules: Rules;
    card: Server.CardSection[];
    line: Server.CardLine;
    thrown: Throw;
    die: Server.DieView;
    keep: Keep;
    question: Server.QuestionView;
    advice: Server.Advice;
    chances: Server.Chances;
    sheet: Sheet;
    turn: Server.TurnView;
    rounds: Server.TurnView[][];
    setup: Setup;
    draft: Draft;
    option: RuleOption;
    cameraSetup: Server.CameraView;
    seen: Server.PhoneView;
    sender: Sender;
    links: Server.Links;
    listed: Server.ListedGame;
    statistics: Server.Statistics;
    person: Server.PersonsFigures;
    people: Server.PersonsFigures[];
    best: Server.Best;
  }

  /** Safari's. */
  interface Navigator {
    audioSession?: { type: string };
  }

  /** Of the Image Capture standard. */
  interface MediaTrackConstraintSet {
    whiteBalanceMode?: string;
  }
  interface MediaTrackCapabilities {
    whiteBalanceMode?: string[];
  }
}
